package dev.purlin.consul.client;

import com.google.common.base.CharMatcher;
import dev.purlin.kit.format.Format;
import java.util.Base64;

/** Bytes in base64, which tools wrap into lines. */
public final class Base64Text implements Format {
    public static byte[] bytes(String text) {
        try {
            return Base64.getDecoder().decode(CharMatcher.whitespace().removeFrom(text));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("must be base64: letters, digits, + and /, with = only at the end", e);
        }
    }

    @Override
    public String canonical(String text) {
        return Base64.getEncoder().encodeToString(bytes(text));
    }
}
