package dev.purlin.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.ProviderException;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** Keeps users' text from becoming structure in a URL or a form. */
public final class Urls {
    private Urls() {}

    /** Percent-encodes all but letters, digits and {@code -._}. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
    }

    /** One path segment. Servers resolve dots and empty segments even when encoded, so those are refused. */
    public static String segment(String text) {
        if (text.isEmpty() || text.equals(".") || text.equals("..")) {
            throw new ProviderException("\"" + text + "\" cannot be a name or an ID; give a real one");
        }
        return encode(text);
    }

    /** A query string or form body. */
    public static String form(Collection<? extends Map.Entry<String, String>> pairs) {
        return pairs.stream()
                .map(pair -> encode(pair.getKey()) + "=" + encode(pair.getValue()))
                .collect(Collectors.joining("&"));
    }
}
