package dev.purlin.kit;

/** An object found on a server: the ID that imports it, and the name that a person knows it by. */
public record Listed(String importId, String name) {}
