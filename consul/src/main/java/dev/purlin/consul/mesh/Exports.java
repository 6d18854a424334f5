package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is exported, and to whom. */
record Exports(
        @Doc("The exported services; only for the kind `ExportedServices`.")
        Optional<List<String>> services,

        @Doc("The peers that may use them.") Optional<List<String>> peerConsumers,
        @Doc("The partitions that may use them.") Optional<List<String>> partitionConsumers,
        @Doc("The sameness groups that may use them.") Optional<List<String>> samenessGroupConsumers) {

    static Exports of(JsonNode data) {
        JsonNode consumers = data.path("consumers");
        return new Exports(
                Optional.of(data.path("services")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList()),
                Optional.of(consumers.findValuesAsText("peer")),
                Optional.of(consumers.findValuesAsText("partition")),
                Optional.of(consumers.findValuesAsText("samenessGroup")));
    }

    /** The server's data with these exports. Fields and kinds of consumer that we do not know stay. */
    ObjectNode onto(JsonNode live) {
        ObjectNode data = live.isObject() ? live.deepCopy() : Json.object();
        data.remove(List.of("services", "consumers"));
        live.path("consumers")
                .valueStream()
                .filter(consumer ->
                        Stream.of("peer", "partition", "samenessGroup").noneMatch(consumer::has))
                .forEach(consumer -> data.withArrayProperty("consumers").add(consumer));
        services.orElse(List.of())
                .forEach(name -> data.withArrayProperty("services").add(name));
        addConsumers(data, "peer", peerConsumers);
        addConsumers(data, "partition", partitionConsumers);
        addConsumers(data, "samenessGroup", samenessGroupConsumers);
        return data;
    }

    private static void addConsumers(ObjectNode data, String key, Optional<List<String>> names) {
        names.orElse(List.of())
                .forEach(name -> data.withArrayProperty("consumers").addObject().put(key, name));
    }
}
