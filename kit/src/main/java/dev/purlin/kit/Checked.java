package dev.purlin.kit;

/** A record with rules that annotations cannot state. Nested and inlined records can have them too. */
public interface Checked {
    /** Runs once the types are right. During a preview an unknown value is bound as present and empty. */
    void check(Problems problems);
}
