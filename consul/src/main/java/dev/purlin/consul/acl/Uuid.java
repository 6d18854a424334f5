package dev.purlin.consul.acl;

import dev.purlin.kit.format.Format;
import java.util.regex.Pattern;

/** An ID as Consul writes them. */
public final class Uuid implements Format {
    private static final Pattern FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    static boolean matches(String text) {
        return FORM.matcher(text).matches();
    }

    @Override
    public String canonical(String text) {
        if (!matches(text)) {
            throw new IllegalArgumentException("must be a UUID: hexadecimal digits in groups of 8-4-4-4-12");
        }
        return text;
    }
}
