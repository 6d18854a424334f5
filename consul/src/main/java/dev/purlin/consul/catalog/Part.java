package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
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
        return object.propertyStream().filter(field -> isUsed(field.getValue())).map(Map.Entry::getKey);
    }

    private static boolean isUsed(JsonNode value) {
        return value.isContainerNode()
                ? value.valueStream().anyMatch(Part::isUsed)
                : !Set.of("", "0", "false").contains(value.asText(""));
    }
}
