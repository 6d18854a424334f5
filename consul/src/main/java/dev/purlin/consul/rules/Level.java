package dev.purlin.consul.rules;

import com.google.common.collect.Comparators;
import java.util.Locale;

/** What a rule allows. Each level includes those before it. */
public enum Level {
    DENY,
    READ,
    LIST,
    WRITE;

    /** Of two rules for the same thing a denial wins, and otherwise the wider one. */
    Level beside(Level other) {
        return this == DENY || other == DENY ? DENY : Comparators.max(this, other);
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
