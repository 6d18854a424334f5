package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Objects that are written whole, with no check-and-set: ACL objects, namespaces and partitions. */
final class AclTable {
    /** Where a request's objects are filed. */
    final Function<Relay.Asked, String> place;

    final String key;

    private final StandIn server;
    private final JsonNode fields;
    private final Map<String, Map<String, ObjectNode>> places = new HashMap<>();

    /** The fields are a sample object: a 0 stands for any value, and an array holds a sample of its elements. */
    AclTable(StandIn server, String key, Function<Relay.Asked, String> place, String fields) {
        this.server = server;
        this.key = key;
        this.place = place;
        this.fields = Props.json("{CreateIndex: 0, ModifyIndex: 0, " + fields + "}");
    }

    Map<String, ObjectNode> in(String place) {
        return places.computeIfAbsent(place, unused -> new TreeMap<>());
    }

    Map<String, ObjectNode> in(Relay.Asked request) {
        return in(place.apply(request));
    }

    ObjectNode get(Relay.Asked request, String id, String whenMissing) {
        return Optional.ofNullable(in(request).get(id)).orElseThrow(() -> new StandIn.Refusal(404, whenMissing));
    }

    /** The request's body without nulls, refused if it has a field that Consul does not know. */
    ObjectNode body(Relay.Asked request) {
        ObjectNode body = (ObjectNode) request.json();
        check(body, fields);
        return body.removeNulls();
    }

    ObjectNode store(Relay.Asked request, ObjectNode object) {
        long index = server.nextIndex();
        ObjectNode old = in(request).put(object.path(key).asText(), object);
        return object.put(
                        "CreateIndex",
                        old == null ? index : old.path("CreateIndex").asLong())
                .put("ModifyIndex", index);
    }

    /** Turns links by name or ID into full ones. Links to what is gone are refused in a write and dropped in a read. */
    void resolve(JsonNode links, String place, boolean writing) {
        var resolved = new LinkedHashSet<JsonNode>();
        for (JsonNode link : links) {
            String by = link.path("ID").asText().isEmpty() ? "Name" : "ID";
            Optional<ObjectNode> target = in(place).values().stream()
                    .filter(object -> object.path(by).equals(link.path(by)))
                    .findFirst();
            if (target.isEmpty() && writing) {
                throw new StandIn.Refusal(500, "No such ACL object with " + by + " " + link.path(by));
            }
            target.ifPresent(object -> resolved.add(object.deepCopy().retain("ID", "Name")));
        }
        if (links instanceof ArrayNode array) {
            array.removeAll().addAll(resolved);
        }
    }

    private static void check(JsonNode value, JsonNode sample) {
        if (!value.isNull() && sample.isContainerNode() && value.getNodeType() != sample.getNodeType()) {
            throw new StandIn.Refusal(400, "Request decode failed: json: cannot unmarshal " + value.getNodeType());
        }
        if (sample.isArray()) {
            value.forEach(element -> check(element, sample.get(0)));
        } else if (sample.isObject()) {
            value.properties().forEach(field -> {
                if (!sample.has(field.getKey())) {
                    throw new StandIn.Refusal(
                            400, "Request decode failed: json: unknown field \"" + field.getKey() + "\"");
                }
                check(field.getValue(), sample.get(field.getKey()));
            });
        }
    }
}
