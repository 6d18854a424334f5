package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Address;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Need;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Reference;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.properties.Observation;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One node's place in the catalog. Nothing is reported as absent because the token cannot see it. */
record CatalogNode(Consul consul, String name) {
    /** The services that the token can see, and whether Consul says that there are more. */
    record Listing(List<JsonNode> services, boolean partial) {
        List<String> ids() {
            return services.stream()
                    .map(service -> service.path("ID").asText())
                    .sorted()
                    .toList();
        }
    }

    /** The nodes that no agent owns. */
    static List<CatalogNode> external(Consul consul) {
        Set<String> agents = Lookups.list(consul.at("health/state/any").query("filter", "CheckID == serfHealth"))
                .valueStream()
                .map(check -> check.path("Node").asText())
                .collect(Collectors.toSet());
        return Lookups.list(consul.at("catalog/nodes"))
                .valueStream()
                .map(node -> new CatalogNode(consul, node.path("Node").asText()))
                .filter(node -> !agents.contains(node.name()))
                .toList();
    }

    /** What a resource that registers the node provides. */
    static Address named(String name) {
        return Address.of("node", name.toLowerCase(Locale.ROOT));
    }

    Need existence() {
        return new Reference(
                "node",
                "node",
                name,
                named(name),
                look -> look.once("node " + name + " in " + consul.scope(), () -> find().isPresent())
                        ? Optional.empty()
                        : Optional.of(look.once(
                                "nodes in " + consul.scope(),
                                () -> consul.at("catalog/nodes")
                                        .get()
                                        .valueStream()
                                        .map(node -> node.path("Node").asText())
                                        .toList())));
    }

    Optional<JsonNode> find() {
        return new Transaction(consul, name).get(Part.NODE, Json.object(), "node " + name);
    }

    Optional<JsonNode> service(String id) {
        return new Transaction(consul, name).get(Part.SERVICE, Json.object().put("ID", id), describe(id));
    }

    Listing services() {
        Endpoint endpoint = consul.at("catalog/node", name);
        Reply reply = endpoint.send("GET", Optional.empty());
        return new Listing(endpoint.json(reply).path("Services").valueStream().toList(), Endpoint.isFiltered(reply));
    }

    /** The checks of the node and of all its services, by their IDs. */
    Map<String, JsonNode> checks() {
        // Without this permission the list would be empty.
        find();
        var checks = new TreeMap<String, JsonNode>();
        consul.at("health/node", name)
                .get()
                .forEach(check -> checks.put(check.path("CheckID").asText(), check));
        return checks;
    }

    /** Plans a change from fresh reads and applies it, again if someone else wrote in between. */
    void change(Consumer<Transaction> plan, Runnable applied) {
        consul.requests().converge(() -> {
            var transaction = new Transaction(consul, name);
            plan.accept(transaction);
            transaction.commit(applied);
        });
    }

    void change(Consumer<Transaction> plan) {
        change(plan, () -> {});
    }

    /** The node as it is, or a new one, for a create to write over. */
    ObjectNode toWriteOver() {
        return find().<ObjectNode>map(JsonNode::deepCopy)
                .orElseGet(() -> Json.object().put("Datacenter", consul.datacenter()));
    }

    /** The service as it is, or a new one, for a create to write over. */
    ObjectNode serviceToWriteOver(String id, String serviceName) {
        Optional<JsonNode> live = service(id);

        if (live.isPresent() && !live.get().path("Service").asText().equals(serviceName)) {
            rename(live.get(), serviceName);
            live = service(id);
        }
        return live.<ObjectNode>map(JsonNode::deepCopy)
                .orElseGet(() -> Json.object().put("ID", id));
    }

    /** Consul 2.0 refuses another name for a service's ID, even in a transaction that first deletes the service. */
    private void rename(JsonNode service, String to) {
        String id = service.path("ID").asText();
        List<JsonNode> checks =
                checks().values().stream().filter(check -> belongsTo(check, id)).toList();
        change(transaction -> service(id).ifPresent(live -> transaction.delete(Part.SERVICE, live)));
        try {
            restore(service, checks, to);
        } catch (ProviderException refused) {
            restore(service, checks, service.path("Service").asText());
            throw refused;
        }
    }

    private void restore(JsonNode service, List<JsonNode> checks, String serviceName) {
        change(transaction -> {
            if (service(service.path("ID").asText()).isEmpty()) {
                transaction.put(Part.SERVICE, unstored(service).put("Service", serviceName));
            }
        });
        change(transaction -> {
            Set<String> there = checks().keySet();
            checks.stream()
                    .filter(check -> !there.contains(check.path("CheckID").asText()))
                    .forEach(
                            check -> transaction.put(Part.CHECK, unstored(check).put("ServiceName", serviceName)));
        });
    }

    private static ObjectNode unstored(JsonNode object) {
        return object.<ObjectNode>deepCopy().remove(List.of("CreateIndex", "ModifyIndex"));
    }

    static boolean belongsTo(JsonNode check, String serviceId) {
        return check.path("ServiceID").asText().equalsIgnoreCase(serviceId);
    }

    /** What a create of the node, or of these services on it, would take over. */
    Optional<Existing> existing(boolean withNode, Stream<String> serviceIds) {
        List<String> found = Stream.concat(
                        Stream.of("node " + name).filter(node -> withNode && find().isPresent()),
                        serviceIds.filter(id -> service(id).isPresent()).map(this::describe))
                .map(what -> what + " already exists and is overwritten")
                .toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(Existing.takenOver(String.join("; ", found)));
    }

    /**
     * Whether the object is the resource's own, and not one that was registered anew. Older servers number the whole
     * catalog afresh when they load a snapshot, so one that is just as recorded counts too.
     */
    static boolean isOwn(Ref<?> ref, String what, JsonNode live, Supplier<Record> decoded) {
        String index = live.path("CreateIndex").asText();
        Shape shape = Shape.of(ref.type());
        boolean same = ref.fingerprint().recorded().map(index::equals).orElse(true)
                || Meaning.same(
                        shape.type(),
                        ref.properties(),
                        Observation.outputs(shape, Records.toValue(decoded.get()), ref.properties()));
        return ref.fingerprint().recognises(what, index, same);
    }

    /** The service, unless it is gone or has another name by now. */
    Optional<JsonNode> serviceNamed(String id, String serviceName) {
        return service(id).filter(service -> service.path("Service").asText().equals(serviceName));
    }

    String describe(String serviceId) {
        return "service " + serviceId + " on node " + name;
    }

    /** Consul ignores case in the name, and a node is in no namespace. */
    Address address() {
        return Address.of(
                "node",
                consul.datacenter(),
                consul.scope().partition().orElse("default"),
                name.toLowerCase(Locale.ROOT));
    }

    Address address(String serviceId) {
        return consul.addressOf("service", name.toLowerCase(Locale.ROOT), serviceId.toLowerCase(Locale.ROOT));
    }
}
