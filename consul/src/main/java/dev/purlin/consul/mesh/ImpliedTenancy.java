package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.stream.Stream;

/**
 * Consul fills in the namespace and partition of the services that an entry refers to. Where the program left them
 * out, they are taken out again, so that they do not read as drift.
 */
final class ImpliedTenancy {
    private static final List<String> TENANCY = List.of("Namespace", "Partition");
    private static final List<String> IDENTITY = List.of("Name", "Peer", "SamenessGroup");

    private ImpliedTenancy() {}

    static JsonNode without(JsonNode found, Record known) {
        JsonNode live = found.deepCopy();
        JsonNode declared = Codec.encode(known);
        for (String list : List.of("/Sources", "/UpstreamConfig/Overrides")) {
            for (JsonNode service : live.at(list)) {
                // A source in another cluster does not take after its destination.
                boolean remote = list.equals("/Sources") && (service.has("Peer") || service.has("SamenessGroup"));
                JsonNode origin = remote ? Json.object() : live;
                JsonNode counterpart = declared.at(list)
                        .valueStream()
                        .filter(other -> identity(other, origin).equals(identity(service, origin)))
                        .findFirst()
                        .orElseGet(Json::object);
                strip(service, counterpart, origin);
            }
        }
        for (int i = 0; i < live.path("Routes").size(); i++) {
            String destination = "/Routes/" + i + "/Destination";
            strip(live.at(destination), declared.at(destination), live);
        }
        if (live.path("Kind").asText().matches(".*-gateway|.*-route|exported-services")) {
            stripLists(live, declared, live);
        }
        return live;
    }

    /** These lists keep their order. */
    private static void stripLists(JsonNode live, JsonNode declared, JsonNode origin) {
        live.properties().forEach(field -> {
            JsonNode own = field.getValue();
            stripLists(own, declared.path(field.getKey()), origin);
            for (int i = 0; own.isArray() && i < own.size(); i++) {
                JsonNode counterpart = declared.path(field.getKey()).path(i);
                if (field.getKey().matches("Services|Parents|Certificates")) {
                    strip(own.get(i), counterpart, origin);
                }
                stripLists(own.get(i), counterpart, origin);
            }
        });
    }

    static boolean isSameSource(JsonNode one, JsonNode other, JsonNode entry) {
        JsonNode origin = one.has("Peer") || one.has("SamenessGroup") ? Json.object() : entry;
        return identity(one, origin).equals(identity(other, origin));
    }

    private static void strip(JsonNode service, JsonNode declared, JsonNode origin) {
        for (String key : TENANCY) {
            if (!declared.has(key) && service.path(key).asText().equals(implied(origin, key))) {
                ((ObjectNode) service).remove(key);
            }
        }
    }

    private static List<String> identity(JsonNode service, JsonNode origin) {
        return Stream.concat(
                        IDENTITY.stream().map(key -> service.path(key).asText()),
                        TENANCY.stream().map(key -> service.path(key).asText(implied(origin, key))))
                .toList();
    }

    private static String implied(JsonNode origin, String key) {
        String own = origin.path(key).asText();
        return own.isEmpty() || own.equals("*") ? "default" : own;
    }
}
