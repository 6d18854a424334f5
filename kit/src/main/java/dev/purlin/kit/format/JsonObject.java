package dev.purlin.kit.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import java.util.TreeMap;

/** A JSON object in a string. Spacing, key order and the spelling of numbers do not count. */
public final class JsonObject implements Format {
    @Override
    public String canonical(String text) {
        ObjectNode object = parse(text);
        return object.isEmpty() ? "" : Json.text(sorted(object));
    }

    @Override
    public boolean isDocument() {
        return true;
    }

    public static ObjectNode parse(String text) {
        JsonNode node = Json.parse(text);
        if (node.isMissingNode()) {
            return Json.object();
        }
        if (node instanceof ObjectNode object) {
            return object;
        }
        throw new IllegalArgumentException("must be a JSON object, in braces");
    }

    /** The same tree with keys in order and whole numbers without a fraction. */
    public static JsonNode sorted(JsonNode node) {
        if (node.isObject()) {
            var fields = new TreeMap<String, JsonNode>();
            node.properties().forEach(field -> fields.put(field.getKey(), sorted(field.getValue())));
            return Json.object().setAll(fields);
        }
        if (node.isArray()) {
            return Json.array()
                    .addAll(node.valueStream().map(JsonObject::sorted).toList());
        }
        return node.isFloatingPointNumber() ? Json.of(Json.toValue(node)) : node;
    }
}
