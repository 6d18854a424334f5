package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Operation;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import java.util.Map;
import java.util.Optional;

/** What the catalog's functions share. */
final class Lookups {
    static final String ID = "An identifier of this lookup.";
    static final String DATACENTER = "The datacenter that was asked.";
    static final String TAG = "Only instances with this tag.";
    static final String FILTER = "Only instances that match this filter expression.";
    static final String NEAR = "Sorts by round-trip time from this node; `_agent` is the agent's own.";
    static final String NODE_META = "Only nodes with all of this metadata.";

    private Lookups() {}

    /** Reads a list, and warns if Consul says that the token sees only a part of it. */
    static JsonNode list(Endpoint endpoint) {
        Reply reply = endpoint.send("GET", Optional.empty());
        if (Endpoint.isFiltered(reply)) {
            Operation.warn("some results are left out, because the token lacks node:read or service:read for them");
        }
        return endpoint.json(reply);
    }

    static Endpoint onNodes(Endpoint endpoint, Optional<String> near, Map<String, String> nodeMeta) {
        Endpoint narrowed = endpoint.query("near", near);
        for (Map.Entry<String, String> entry : nodeMeta.entrySet()) {
            narrowed = narrowed.query("node-meta", entry.getKey() + ":" + entry.getValue());
        }
        return narrowed;
    }

    /** The ID of a lookup of one service. */
    static String id(String kind, Consul consul, String service, Optional<String> tag) {
        return String.join("-", kind, consul.datacenter(), quoted(service), quoted(tag.orElse("")));
    }

    private static String quoted(String text) {
        return Json.text(Json.of(Records.toValue(text)));
    }
}
