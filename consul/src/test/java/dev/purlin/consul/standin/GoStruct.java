package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The fields that a Go type decodes. Types of inner objects are given by the field that holds them. */
record GoStruct(String fields, Map<String, GoStruct> inner) {
    GoStruct(String fields) {
        this(fields, Map.of());
    }

    /** A copy of the object, unless it has a field that the type lacks. */
    ObjectNode decode(JsonNode object) {
        object.properties().forEach(field -> {
            GoStruct type = inner.get(field.getKey());
            JsonNode value = field.getValue();
            if (type != null) {
                (value.isArray() ? value.valueStream() : Stream.of(value)).forEach(type::decode);
            } else if (!List.of(fields.split("\\s+", -1)).contains(field.getKey())) {
                throw new StandIn.Refusal(400, "Request decode failed: json: unknown field \"" + field.getKey() + "\"");
            }
        });
        return object.isObject() ? object.deepCopy() : Json.object();
    }
}
