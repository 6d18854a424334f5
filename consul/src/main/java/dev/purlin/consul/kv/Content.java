package dev.purlin.consul.kv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.purlin.consul.client.Base64Text;
import dev.purlin.kit.Problems;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Optional;

/**
 * What a key holds. Flags are missing where a program can neither declare nor see them.
 *
 * @param value the text or, if the bytes are not UTF-8, their base64
 */
record Content(String value, boolean binary, Optional<BigInteger> flags) {
    private static final BigInteger LARGEST_FLAGS = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);

    static Content ofText(String text) {
        return new Content(text, false, Optional.empty());
    }

    static Content ofBytes(byte[] bytes) {
        return Utf8.isWellFormed(bytes)
                ? ofText(new String(bytes, UTF_8))
                : new Content(Base64.getEncoder().encodeToString(bytes), true, Optional.empty());
    }

    static Content ofBase64(String encoded) {
        try {
            return ofBytes(Base64Text.bytes(encoded));
        } catch (IllegalArgumentException refusedByTheCheck) {
            return ofText("");
        }
    }

    /** Of a pair of properties, of which at most one is set. */
    static Content of(Optional<String> text, Optional<String> base64) {
        return base64.filter(encoded -> !encoded.isEmpty())
                .map(Content::ofBase64)
                .orElseGet(() -> ofText(text.orElse("")));
    }

    Content with(Optional<BigInteger> other) {
        return new Content(value, binary, other);
    }

    byte[] bytes() {
        return binary ? Base64.getDecoder().decode(value) : value.getBytes(UTF_8);
    }

    String base64() {
        return binary ? value : Base64.getEncoder().encodeToString(bytes());
    }

    Optional<String> text() {
        return Optional.of(value).filter(unused -> !binary);
    }

    BigInteger flagsOrZero() {
        // The largest flags come back from Pulumi's doubles rounded up.
        return flags.orElse(BigInteger.ZERO).min(LARGEST_FLAGS);
    }

    /** Without flags of zero, so that two which mean the same are equal. */
    Content comparable() {
        return with(flags.filter(own -> own.signum() != 0));
    }

    /** Whether the stored content is this, as far as this says. */
    boolean matches(Content stored) {
        return standsFor(stored)
                && (flags.isEmpty()
                        || flagsOrZero().doubleValue() == stored.flagsOrZero().doubleValue());
    }

    /** Older imports put bytes into programs as text with replacement characters, which must not be written back. */
    boolean standsFor(Content stored) {
        return binary == stored.binary
                ? value.equals(stored.value)
                : stored.binary && value.equals(new String(stored.bytes(), UTF_8));
    }

    /** This content as a program has it, if that stands for it. */
    Content spelledAs(Content known) {
        return known.standsFor(this) ? known.with(flags) : this;
    }

    static void checkFlags(BigInteger flags, Problems problems) {
        if (flags.signum() < 0 || flags.doubleValue() > LARGEST_FLAGS.doubleValue()) {
            problems.add("flags", "must fit 64 bits without a sign");
        }
    }
}
