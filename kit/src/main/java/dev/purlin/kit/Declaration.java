package dev.purlin.kit;

import dev.purlin.kit.value.Value;

/**
 * A resource as its stack last recorded it, for a copy that is to outlive it.
 *
 * @param inputs those that are no secrets
 */
public record Declaration(String urn, Value inputs) {}
