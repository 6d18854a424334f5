package dev.purlin.testkit;

import dev.purlin.kit.value.Value;
import java.util.Map;

/**
 * What the engine does about a resource.
 *
 * @param changes each changed path with its kind, such as {@code UPDATE} or {@code ADD_REPLACE}
 * @param outputs what dependents see
 */
public record Step(Op op, Map<String, String> changes, Value outputs) {
    public enum Op {
        SAME,
        CREATE,
        UPDATE,
        REPLACE,
        DELETE_THEN_REPLACE
    }

    public boolean replaces() {
        return op == Op.REPLACE || op == Op.DELETE_THEN_REPLACE;
    }
}
