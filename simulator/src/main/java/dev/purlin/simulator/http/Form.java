package dev.purlin.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Form and query decoding, with the quirks of Proxmox's parser. */
public final class Form {
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

    private Form() {}

    /** Splits on semicolons too, cuts a value at an unescaped equals sign, and makes an array of a repeated key. */
    static ObjectNode parse(String text) {
        ObjectNode values = Json.object();
        Pattern.compile("[&;]")
                .splitAsStream(text)
                .filter(pair -> !pair.isEmpty())
                .forEach(pair -> {
                    // Perl's split keeps an empty value when it assigns to a list of two.
                    String[] parts = pair.replace('+', ' ').split("=", -1);
                    String key = unescape(parts[0]);
                    JsonNode earlier = values.path(key);
                    if (parts.length == 1) {
                        values.putNull(key);
                    } else if (earlier instanceof ArrayNode array) {
                        array.add(unescape(parts[1]));
                    } else if (earlier.isTextual()) {
                        values.putArray(key).add(earlier).add(unescape(parts[1]));
                    } else {
                        values.put(key, unescape(parts[1]));
                    }
                });
        return values;
    }

    /** Decodes percent escapes as UTF-8, and leaves malformed ones and plus signs as they are. */
    public static String unescape(String text) {
        return new String(bytes(text).getBytes(StandardCharsets.ISO_8859_1), UTF_8);
    }

    /** The same with one character for each byte, which is how Proxmox reads a path. */
    static String bytes(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(hex -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex.group(1), 16))));
    }
}
