package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Short ways to build and read JSON. */
public final class Json {
    public static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    /** An object from names and values in turn. Null values are left out, and booleans become 0 or 1, as in Perl. */
    public static ObjectNode object(@Nullable Object... pairs) {
        ObjectNode object = MAPPER.createObjectNode();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i + 1] != null) {
                object.set(String.valueOf(pairs[i]), of(pairs[i + 1]));
            }
        }
        return object;
    }

    /** A copy of the value as JSON. A stream becomes an array. */
    public static JsonNode of(@Nullable Object value) {
        if (value == null) {
            return MAPPER.nullNode();
        } else if (value instanceof JsonNode node) {
            return node.deepCopy();
        } else if (value instanceof String text) {
            return MAPPER.getNodeFactory().textNode(text);
        } else if (value instanceof Boolean flag) {
            return MAPPER.getNodeFactory().numberNode(flag ? 1 : 0);
        }
        return MAPPER.valueToTree(value instanceof Stream<?> stream ? stream.toList() : value);
    }

    /** The text as Perl prints it once it has been used as a number. */
    public static JsonNode number(String text) {
        double value = Double.parseDouble(text);
        return value == Math.rint(value)
                ? MAPPER.getNodeFactory().numberNode((long) value)
                : MAPPER.getNodeFactory().numberNode(value);
    }

    public static List<String> keys(JsonNode object) {
        return object.properties().stream().map(Map.Entry::getKey).toList();
    }

    /** The items of an array, or of a text that is split on commas, semicolons and spaces. */
    public static List<String> list(JsonNode value) {
        return value.isArray() ? value.valueStream().map(JsonNode::asText).toList() : split(value.asText(""));
    }

    public static List<String> split(String text) {
        return Pattern.compile("[,;\\s\\x00]+")
                .splitAsStream(text)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
