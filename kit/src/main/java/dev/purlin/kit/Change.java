package dev.purlin.kit;

import java.util.Optional;

/**
 * A change that a preview is about. A replacement is one change, with both sides.
 *
 * @param problems tells which of the new properties are known
 */
public record Change<R extends Record>(Optional<Ref<R>> before, Optional<R> after, Problems problems, Look look) {}
