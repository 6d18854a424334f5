package dev.purlin.consul.kv;

import dev.purlin.kit.Problems;
import java.math.BigInteger;
import java.util.Optional;

/** What a key holds. Flags are missing where a program can neither declare nor see them. */
record Content(String value, Optional<BigInteger> flags) {
    private static final BigInteger LARGEST_FLAGS = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);

    static Content of(String value, BigInteger flags) {
        return new Content(value, Optional.of(flags));
    }

    BigInteger flagsOrZero() {
        // The largest flags come back from Pulumi's doubles rounded up.
        return flags.orElse(BigInteger.ZERO).min(LARGEST_FLAGS);
    }

    /** Without flags of zero, so that two which mean the same are equal. */
    Content comparable() {
        return new Content(value, flags.filter(own -> own.signum() != 0));
    }

    Content withoutFlags() {
        return new Content(value, Optional.empty());
    }

    /** Whether the stored content is this, as far as this says. */
    boolean matches(Content stored) {
        return value.equals(stored.value)
                && (flags.isEmpty()
                        || flagsOrZero().doubleValue() == stored.flagsOrZero().doubleValue());
    }

    static void checkFlags(BigInteger flags, Problems problems) {
        if (flags.signum() < 0 || flags.doubleValue() > LARGEST_FLAGS.doubleValue()) {
            problems.add("flags", "must fit 64 bits without a sign");
        }
    }
}
