package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay.Answer;
import dev.purlin.testkit.Relay.Asked;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Nodes, services and checks: registration, transactions, and the reads that providers make. */
public final class CatalogRoutes {
    /** What HealthCheck in agent/structs/structs.go writes even when it is empty. */
    static final String CHECK_FIELDS = """
{Name: '', Notes: '', Output: '', ServiceID: '', ServiceName: '', ServiceTags: null, Type: '', Interval: '',
 Timeout: '', ExposedPort: 0, Definition: {}}""";

    /** What agent/txn_endpoint.go decodes and then does not pass on. */
    private static final Map<String, List<String>> DROPPED = Map.of(
            "Node", List.of("Locality"),
            "Service", List.of("TaggedAddresses", "SocketPath", "Connect", "Locality"),
            "Check", List.of("Type"));

    /** A node has neither a namespace nor an ID here. */
    private record Place(String kind, String partition, String namespace, String node, String id) {
        static Place of(String kind, String node, JsonNode object, Function<String, String> fallback) {
            UnaryOperator<String> part = name -> object.path(name).asText("").isEmpty()
                    ? fallback.apply(name)
                    : object.path(name).asText();
            var place = new Place(
                    kind,
                    part.apply("Partition"),
                    part.apply("Namespace"),
                    node,
                    object.path(kind.equals("Check") ? "CheckID" : "ID").asText());
            return kind.equals("Node") ? place.host() : place;
        }

        /** As agent/consul/state/txn.go names it. */
        @Override
        public String toString() {
            String host = "node \"" + node + "\"";
            return kind.equals("Node") ? host : kind.toLowerCase(Locale.ROOT) + " \"" + id + "\" on " + host;
        }

        Place host() {
            return new Place("Node", partition, "", node, "");
        }
    }

    private final StandIn standIn;
    private Map<Place, ObjectNode> objects = new LinkedHashMap<>();

    private CatalogRoutes(StandIn standIn) {
        this.standIn = standIn;
    }

    public static StandIn install(StandIn standIn) {
        var catalog = new CatalogRoutes(standIn);
        return standIn.on("PUT", "txn", (request, none) -> catalog.transact(request.json()))
                .on("PUT", "catalog/register", (request, none) -> catalog.register(request))
                .on("PUT", "catalog/deregister", (request, none) -> catalog.deregister(request))
                .on(
                        "GET",
                        "catalog/nodes",
                        (request, none) -> list(catalog.all("Node", request).map(Map.Entry::getValue)))
                .on("GET", "catalog/node/(.+)", (request, name) -> catalog.node(request, name.get(0)))
                .on("GET", "catalog/service/(.+)", (request, name) -> catalog.instances(request, name.get(0)))
                .on("GET", "health/node/(.+)", (request, name) -> catalog.checks(request, "Node", name.get(0)))
                .on(
                        "GET",
                        "health/checks/(.+)",
                        (request, name) -> catalog.checks(request, "ServiceName", name.get(0)));
    }

    /** Operations name their own namespace and partition; the query's do not count. */
    private Answer transact(JsonNode operations) {
        if (operations.size() > 128) {
            throw new StandIn.Refusal(
                    413, "Transaction contains too many operations (" + operations.size() + " > 128)");
        }

        var before = new LinkedHashMap<>(objects);
        ObjectNode reply = Json.object();
        ArrayNode results = reply.putArray("Results");
        for (int i = 0; i < operations.size(); i++) {
            String kind = operations.get(i).fieldNames().next();
            try {
                apply(kind, operations.get(i).get(kind), before)
                        .ifPresent(result -> results.addObject().set(kind, result));
            } catch (StandIn.Refusal refusal) {
                reply.withArrayProperty("Errors").addObject().put("OpIndex", i).put("What", refusal.getMessage());
            }
        }
        if (reply.has("Errors")) {
            objects = before;
            return Answer.text(409, reply.putNull("Results").toString());
        }
        return Answer.json(reply.putNull("Errors"));
    }

    static String otherName(String id, String node) {
        return "service name does not match existing service name for service ID \"%s\" on node \"%s\""
                .formatted(id, node);
    }

    private Optional<ObjectNode> apply(String kind, JsonNode operation, Map<Place, ObjectNode> before) {
        ObjectNode object = operation.get(kind).deepCopy();
        Place place = Place.of(
                kind, (kind.equals("Service") ? operation : object).path("Node").asText(), object, name -> "default");
        String verb = operation.path("Verb").asText();
        Optional<ObjectNode> live = Optional.ofNullable(objects.get(place));
        if (kind.equals("Service")
                && !verb.equals("get")
                && !before.getOrDefault(place, object).path("Service").equals(object.path("Service"))) {
            throw new StandIn.Refusal(500, otherName(place.id(), place.node()));
        }
        if (verb.endsWith("cas")
                && object.path("ModifyIndex").asLong()
                        != live.map(one -> one.path("ModifyIndex").asLong()).orElse(0L)) {
            throw new StandIn.Refusal(
                    500, "failed to " + (verb.equals("cas") ? "set " : "delete ") + place + ", index is stale");
        }
        return switch (verb) {
            case "get" -> Optional.of(live.orElseThrow(() -> new StandIn.Refusal(500, place + " doesn't exist")));
            case "set", "cas" -> Optional.of(store(place, object.remove(DROPPED.get(kind))));
            case "delete", "delete-cas" -> {
                remove(place);
                yield Optional.empty();
            }
            default ->
                throw new StandIn.Refusal(500, "unknown " + kind.toLowerCase(Locale.ROOT) + " operation: " + verb);
        };
    }

    private Answer register(Asked request) {
        ObjectNode body = (ObjectNode) request.json();
        Place host = place("Node", body, body, request);
        if (!body.path("SkipNodeUpdate").asBoolean() || !objects.containsKey(host)) {
            store(
                    host,
                    body.deepCopy()
                            .retain("ID", "Node", "Address", "TaggedAddresses", "Locality")
                            .put("Datacenter", "dc1")
                            .set("Meta", body.get("NodeMeta")));
        }
        if (body.get("Service") instanceof ObjectNode service) {
            if (service.path("ID").asText().isEmpty()) {
                service.set("ID", service.get("Service"));
            }
            store(place("Service", service, body, request), service);
        }
        Stream.concat(Stream.of(body.path("Check")), body.path("Checks").valueStream())
                .filter(JsonNode::isObject)
                .forEach(check -> store(place("Check", check, body, request), check.deepCopy()));
        return Answer.json(Props.json("true"));
    }

    private Answer deregister(Asked request) {
        ObjectNode body = (ObjectNode) request.json();
        String kind = !body.path("ServiceID").asText().isEmpty()
                ? "Service"
                : body.path("CheckID").asText().isEmpty() ? "Node" : "Check";
        remove(place(kind, body.put("ID", body.path("ServiceID").asText()), body, request));
        return Answer.json(Props.json("true"));
    }

    private static Place place(String kind, JsonNode object, JsonNode body, Asked request) {
        return Place.of(kind, body.path("Node").asText(), object, name -> asked(request, name));
    }

    private static String asked(Asked request, String field) {
        return request.query(field.equals("Namespace") ? "ns" : "partition").orElse("default");
    }

    private ObjectNode store(Place place, ObjectNode object) {
        if (!place.equals(place.host())) {
            if (!objects.containsKey(place.host())) {
                throw new StandIn.Refusal(500, "Missing node registration");
            }
            object.put("Namespace", place.namespace());
        }
        if (place.kind().equals("Service") && object.at("/Weights/Passing").asInt() < 1) {
            object.set("Weights", Props.json("{Passing: 1, Warning: 1}"));
        }
        if (place.kind().equals("Check")) {
            completeCheck(place, object);
        }
        objects.put(place, object.put("Partition", place.partition()).put("ModifyIndex", standIn.nextIndex()));
        return object;
    }

    private void completeCheck(Place place, ObjectNode check) {
        StandIn.complete(check, CHECK_FIELDS);
        if (check.path("Status").asText().isEmpty()) {
            check.put("Status", "critical");
        }
        String id = check.put("Node", place.node()).path("ServiceID").asText();
        if (!id.isEmpty()) {
            JsonNode service =
                    objects.get(new Place("Service", place.partition(), place.namespace(), place.node(), id));
            if (service == null) {
                throw new StandIn.Refusal(500, "Missing service registration");
            }
            check.put("ServiceName", service.path("Service").asText()).set("ServiceTags", service.get("Tags"));
        }
    }

    private void remove(Place place) {
        objects.entrySet()
                .removeIf(entry -> entry.getKey().equals(place)
                        || entry.getKey().host().equals(place)
                        || place.equals(new Place(
                                "Service",
                                entry.getKey().partition(),
                                entry.getKey().namespace(),
                                entry.getKey().node(),
                                entry.getValue().path("ServiceID").asText())));
    }

    private Stream<Map.Entry<Place, ObjectNode>> all(String kind, Asked request) {
        return objects.entrySet().stream()
                .filter(entry -> entry.getKey().kind().equals(kind))
                .filter(entry -> entry.getKey().partition().equals(asked(request, "Partition")))
                .filter(entry ->
                        kind.equals("Node") || entry.getKey().namespace().equals(asked(request, "Namespace")));
    }

    private Answer node(Asked request, String name) {
        JsonNode node = objects.get(new Place("Node", asked(request, "Partition"), "", name, ""));
        ObjectNode reply = Json.object().set("Node", node);
        ObjectNode services = reply.putObject("Services");
        all("Service", request)
                .filter(entry -> entry.getKey().node().equals(name))
                .forEach(entry -> services.set(entry.getKey().id(), entry.getValue()));
        return Answer.json(node == null ? Props.json("null") : reply);
    }

    private Answer instances(Asked request, String name) {
        return list(all("Service", request)
                .filter(entry -> entry.getValue().path("Service").asText().equals(name))
                .map(entry -> {
                    ObjectNode flat = Objects.requireNonNull(
                                    objects.get(entry.getKey().host()))
                            .deepCopy();
                    flat.set("NodeMeta", flat.remove("Meta"));
                    Stream.of("ID", "Address", "Port", "Tags", "Meta", "Weights", "EnableTagOverride")
                            .forEach(field ->
                                    flat.set("Service" + field, entry.getValue().get(field)));
                    return flat.put("ServiceName", name)
                            .put("Namespace", entry.getKey().namespace());
                }));
    }

    private Answer checks(Asked request, String field, String name) {
        return list(all("Check", request)
                .map(Map.Entry::getValue)
                .filter(check -> check.path(field).asText().equals(name)));
    }

    private static Answer list(Stream<ObjectNode> items) {
        return Answer.json(Json.array().addAll(items.toList()));
    }
}
