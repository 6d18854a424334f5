package dev.purlin.simulator.core;

/**
 * One key of a {@link Schema}.
 *
 * @param marks any of {@code !} (required), {@code *} (default key) and {@code ^} (fixed)
 * @param requires a key that must come with this one, or empty
 * @param alias the key that this one stands for, or empty
 * @param keyAlias the key that takes this one's name as its value, or empty
 */
public record Field(Type type, String marks, String requires, String alias, String keyAlias) {
    public boolean required() {
        return marks.contains("!");
    }

    public boolean defaultKey() {
        return marks.contains("*");
    }

    public boolean fixed() {
        return marks.contains("^");
    }

    Field optional() {
        return new Field(type, marks.replace("!", ""), requires, alias, keyAlias);
    }
}
