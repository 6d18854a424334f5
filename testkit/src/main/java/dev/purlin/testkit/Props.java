package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.UNKNOWN;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;

/**
 * Values written as relaxed JSON: bare names, single quotes, trailing commas. {@code {$secret: x}} is a secret and
 * {@code '$unknown'} an unknown.
 */
public final class Props {
    private static final ObjectMapper RELAXED = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private Props() {}

    public static JsonNode json(String text) {
        try {
            return RELAXED.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(text, e);
        }
    }

    public static Value of(String text) {
        return marked(Json.toValue(json(text)));
    }

    /** Any text as a JSON string, to put inside other text. */
    public static String quote(String text) {
        return Json.text(Json.of(new Value.Str(text)));
    }

    private static Value marked(Value value) {
        if (!value.get("$secret").isNull()) {
            return marked(value.get("$secret")).hide();
        }
        return value.equals(new Value.Str("$unknown")) ? UNKNOWN : value.map(Props::marked);
    }
}
