package dev.purlin.simulator.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The digests that guard writes. */
public final class Digest {
    private Digest() {}

    /** The SHA-1 of the content's text. */
    public static String of(Object content) {
        return HexFormat.of()
                .formatHex(algorithm("SHA-1").digest(content.toString().getBytes(UTF_8)));
    }

    public static MessageDigest algorithm(String name) {
        try {
            return MessageDigest.getInstance(name);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException(name, e);
        }
    }
}
