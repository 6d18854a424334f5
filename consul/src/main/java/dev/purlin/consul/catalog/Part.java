package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The three kinds of object in the catalog. */
enum Part {
    NODE("Node"),
    SERVICE("Service"),
    CHECK("Check");

    private static final Set<String> COMMON = Set.of("Namespace", "Partition", "CreateIndex", "ModifyIndex");
    private static final Set<String> DEFINITION = Set.of(
            "HTTP",
            "TLSSkipVerify",
            "Header",
            "Method",
            "Body",
            "TCP",
            "Interval",
            "Timeout",
            "DeregisterCriticalServiceAfter");

    /** Its name in transactions and registrations. */
    final String field;

    Part(String field) {
        this.field = field;
    }

    /** Whether a transaction stores all of this object. It silently drops the fields that it does not know. */
    boolean fitsTransaction(JsonNode object) {
        return usedFields(object).allMatch(name -> carried().contains(name) || COMMON.contains(name))
                && usedFields(object.path("Definition")).allMatch(DEFINITION::contains);
    }

    /** The object as a transaction takes it. Replies have fields, even empty ones, that its decoder refuses. */
    ObjectNode forTransaction(ObjectNode object) {
        ObjectNode taken = object.deepCopy();
        taken.properties().removeIf(field -> !carried().contains(field.getKey()) && !COMMON.contains(field.getKey()));
        if (taken.get("Definition") instanceof ObjectNode definition) {
            definition.retain(DEFINITION);
        }
        return taken;
    }

    private Set<String> carried() {
        return switch (this) {
            case NODE -> Set.of("ID", "Node", "Address", "Datacenter", "TaggedAddresses", "Meta");
            case SERVICE -> Set.of("ID", "Service", "Tags", "Address", "Meta", "Port", "Weights", "EnableTagOverride");
            case CHECK ->
                Set.of(
                        "Node",
                        "CheckID",
                        "Name",
                        "Status",
                        "Notes",
                        "Output",
                        "ServiceID",
                        "ServiceName",
                        "ServiceTags",
                        "Definition");
        };
    }

    private static Stream<String> usedFields(JsonNode object) {
        return object.propertyStream()
                .filter(field -> Codec.isUsed(field.getValue()))
                .map(Map.Entry::getKey);
    }
}
