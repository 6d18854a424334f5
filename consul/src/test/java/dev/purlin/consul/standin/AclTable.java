package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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

    private final Map<String, Map<String, ObjectNode>> places = new HashMap<>();

    AclTable(StandIn server, String key, Function<Relay.Asked, String> place) {
        this.server = server;
        this.key = key;
        this.place = place;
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

    /** The request's body without nulls. */
    ObjectNode body(Relay.Asked request) {
        return ((ObjectNode) request.json()).removeNulls();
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
    void resolve(String noun, JsonNode links, String place, boolean writing) {
        var resolved = new LinkedHashSet<JsonNode>();
        for (JsonNode link : links) {
            String by = link.path("ID").asText().isEmpty() ? "Name" : "ID";
            Optional<ObjectNode> target = in(place).values().stream()
                    .filter(object -> object.path(by).equals(link.path(by)))
                    .findFirst();
            if (target.isEmpty() && writing) {
                throw new StandIn.Refusal(
                        500, "No such ACL " + noun + " with " + (by.equals("ID") ? by : "name") + " " + link.path(by));
            }
            target.ifPresent(object -> resolved.add(object.deepCopy().retain("ID", "Name")));
        }
        if (links instanceof ArrayNode array) {
            array.removeAll().addAll(resolved);
        }
    }
}
