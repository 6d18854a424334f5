package dev.purlin.kit.host;

import dev.purlin.kit.value.Value;

/** A resource as the stack stores it. */
public record State(String id, Value outputs, Value inputs) {}
