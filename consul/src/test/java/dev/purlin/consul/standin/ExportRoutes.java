package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Relay.Answer;
import dev.purlin.testkit.Relay.Asked;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The exported-services kinds of the v2 resource API, from {@code internal/resource/http} of Consul 1.20. */
public final class ExportRoutes {
    private static final String KINDS = "/api/multicluster/v2/((?:namespace|partition)?exportedservices)";
    private static final Map<String, String> NAMES = Map.of(
            "exportedservices", "ExportedServices",
            "namespaceexportedservices", "NamespaceExportedServices",
            "partitionexportedservices", "PartitionExportedServices");

    private final Map<JsonNode, ObjectNode> resources = new LinkedHashMap<>();
    private final StandIn standIn;

    private ExportRoutes(StandIn standIn) {
        this.standIn = standIn;
    }

    public static StandIn install(StandIn standIn) {
        var routes = new ExportRoutes(standIn);
        return standIn.on("PUT", KINDS + "/(.+)", routes::write)
                .on("GET", KINDS, routes::list)
                .on(
                        "GET",
                        KINDS + "/(.+)",
                        (request, path) -> Optional.ofNullable(routes.resources.get(id(request, path)))
                                .map(Answer::json)
                                .orElse(Answer.text(
                                        404,
                                        StandIn.unsourced("rpc error: code = NotFound desc = resource not found"))))
                .on("DELETE", KINDS + "/(.+)", (request, path) -> {
                    routes.resources.remove(id(request, path));
                    return Answer.text(204, "");
                });
    }

    private static ObjectNode id(Asked request, List<String> path) {
        ObjectNode id = Json.object().put("name", path.get(1));
        id.putObject("type")
                .put("group", "multicluster")
                .put("groupVersion", "v2")
                .put("kind", NAMES.get(path.get(0)));
        ObjectNode tenancy = id.putObject("tenancy")
                .put("partition", request.query("partition").orElse("default"));
        Optional<String> namespace = request.query("namespace").or(() -> request.query("ns"));
        if (path.get(0).startsWith("partition")) {
            refuseIf(namespace.isPresent(), StandIn.unsourced("partition scoped resource cannot have a namespace"));
        } else {
            tenancy.put("namespace", namespace.orElse("default"));
        }
        refuseIf(!path.get(1).matches("[a-z0-9]([a-z0-9_-]*[a-z0-9])?"), StandIn.unsourced("id.name invalid"));
        return id;
    }

    private Answer list(Asked request, List<String> kind) {
        JsonNode wanted = id(request, List.of(kind.get(0), "any"));
        ObjectNode reply = Json.object();
        reply.putArray("resources")
                .addAll(resources.values().stream()
                        .filter(resource -> Stream.of("type", "tenancy")
                                .allMatch(part -> resource.path("id").path(part).equals(wanted.path(part))))
                        .toList());
        return Answer.json(reply);
    }

    private Answer write(Asked request, List<String> path) {
        ObjectNode id = id(request, path);
        JsonNode old = resources.getOrDefault(id, Json.object());
        if (request.query("version")
                .filter(version -> !version.equals(old.path("version").asText()))
                .isPresent()) {
            return Answer.text(409, StandIn.unsourced("rpc error: code = Aborted desc = CAS operation failed"));
        }
        String version = Long.toString(standIn.nextIndex());
        ObjectNode resource = Json.object().put("version", version).put("generation", "G" + version);
        resource.set("id", id.deepCopy().put("uid", old.at("/id/uid").asText("U" + version)));
        resource.set("data", data(request.json().path("data"), path.get(0).equals("exportedservices")));
        if (!request.json().path("metadata").isEmpty()) {
            resource.set("metadata", request.json().path("metadata"));
        }
        resources.put(id, resource);
        return Answer.json(resource);
    }

    /** Protobuf's JSON takes either spelling of a name, answers in camel case and leaves out empty lists. */
    private static ObjectNode data(JsonNode given, boolean hasServices) {
        ObjectNode data = Json.object();
        given.fieldNames()
                .forEachRemaining(name -> refuseIf(
                        !name.equals("consumers") && !(hasServices && name.equals("services")),
                        "Request body didn't follow the resource schema"));
        given.path("services")
                .forEach(service -> data.withArrayProperty("services").add(service));
        for (JsonNode consumer : given.path("consumers")) {
            String key = consumer.size() == 1 ? consumer.fieldNames().next() : "";
            refuseIf(
                    !key.matches("peer|partition|sameness(_g|G)roup"),
                    "Request body didn't follow the resource schema");
            data.withArrayProperty("consumers").addObject().set(key.replace("_g", "G"), consumer.get(key));
        }
        return data;
    }

    private static void refuseIf(boolean wrong, String reason) {
        if (wrong) {
            throw new StandIn.Refusal(400, reason);
        }
    }
}
