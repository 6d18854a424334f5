package dev.purlin.consul.differential;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A resource of some kind, such as {@code AclPolicy}. In its inputs, {@code {$id: name}} is an earlier one's ID. */
record Declaration(String kind, Value inputs) {
    /** The resources of a file, with the properties under the given key laid over their inputs. */
    static Map<String, Declaration> all(JsonNode resources, String overlay) {
        var all = new LinkedHashMap<String, Declaration>();
        resources.properties().forEach(entry -> {
            Value inputs = Json.toValue(entry.getValue().path("inputs"));
            for (Map.Entry<String, JsonNode> change :
                    entry.getValue().path(overlay).properties()) {
                inputs = inputs.with(change.getKey(), Json.toValue(change.getValue()));
            }
            all.put(
                    entry.getKey(),
                    new Declaration(entry.getValue().path("kind").asText(), inputs));
        });
        return all;
    }

    String token() {
        return "consul:index/" + Character.toLowerCase(kind.charAt(0)) + kind.substring(1) + ":" + kind;
    }

    JsonNode resolved(UnaryOperator<String> idOf) {
        return Json.of(resolved(inputs, idOf));
    }

    private static Value resolved(Value value, UnaryOperator<String> idOf) {
        return value.get("$id").isNull()
                ? value.map(inner -> resolved(inner, idOf))
                : new Value.Str(idOf.apply(value.get("$id").text()));
    }
}
