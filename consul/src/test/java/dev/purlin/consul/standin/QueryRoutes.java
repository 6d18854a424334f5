package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Relay.Answer;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** Prepared queries, which are stored but not run. */
public final class QueryRoutes {

    private final Map<String, ObjectNode> queries = new TreeMap<>();

    private QueryRoutes() {}

    public static StandIn install(StandIn standIn) {
        var routes = new QueryRoutes();
        return standIn.on(
                        "GET",
                        "query",
                        (request, none) -> Answer.json(Json.array().addAll(routes.queries.values())))
                .on(
                        "POST",
                        "query",
                        (request, none) -> routes.store(UUID.randomUUID().toString(), request.json()))
                .on(
                        "GET",
                        "query/(.+)",
                        (request, id) -> Answer.json(Json.array().add(routes.find(id.get(0), 404, "Query not found"))))
                .on("PUT", "query/(.+)", (request, id) -> routes.store(routes.existing(id.get(0)), request.json()))
                .on("DELETE", "query/(.+)", (request, id) -> {
                    routes.queries.remove(routes.existing(id.get(0)));
                    return Answer.text(200, "");
                });
    }

    private Answer store(String id, JsonNode body) {
        ObjectNode query = ((ObjectNode) body).put("ID", id);
        complete(query);
        if (query.at("/Service/NodeMeta").valueStream().anyMatch(StandIn::isTooLong)) {
            throw new StandIn.Refusal(500, "Invalid prepared query: " + StandIn.unsourced("a value is too long"));
        }
        JsonNode failover = query.at("/Service/Failover");
        if (!failover.path("Targets").isEmpty()
                && (failover.path("NearestN").asInt() > 0
                        || !failover.path("Datacenters").isEmpty())) {
            throw new StandIn.Refusal(
                    500, "Invalid prepared query: Targets cannot be populated with NearestN or Datacenters");
        }
        String name = query.path("Name").asText();
        if (!name.isEmpty()
                && queries.values().stream()
                        .anyMatch(other -> other.path("Name").asText().equals(name)
                                && !other.path("ID").asText().equals(id))) {
            throw new StandIn.Refusal(500, "name '" + name + "' aliases an existing query name");
        }
        queries.put(id, query);
        return Answer.json(Json.object().put("ID", id));
    }

    /** agent/structs/prepared_query.go leaves out no field. */
    static void complete(JsonNode query) {
        StandIn.complete(
                query,
                "{Name: '', Session: '', Token: '', Template: {}, Service: {}, DNS: {}, CreateIndex: 1, ModifyIndex: 1}");
        StandIn.complete(query.get("Template"), "{Type: '', Regexp: '', RemoveEmptyTags: false}");
        StandIn.complete(query.get("DNS"), "{TTL: ''}");
        StandIn.complete(query.get("Service"), """
{SamenessGroup: '', Failover: {}, OnlyPassing: false, IgnoreCheckIDs: null, Near: '', Tags: null,
 NodeMeta: null, ServiceMeta: null, Connect: false, Peer: ''}""");
        StandIn.complete(query.at("/Service/Failover"), "{NearestN: 0, Datacenters: null, Targets: null}");
        query.at("/Service/Failover/Targets").forEach(target -> StandIn.complete(target, "{Peer: '', Datacenter: ''}"));
    }

    private String existing(String id) {
        return find(id, 500, "Cannot modify non-existent prepared query: '" + id + "'")
                .path("ID")
                .asText();
    }

    private ObjectNode find(String id, int status, String message) {
        return Optional.ofNullable(queries.get(id)).orElseThrow(() -> new StandIn.Refusal(status, message));
    }
}
