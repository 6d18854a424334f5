package dev.purlin.consul.catalog;

import static dev.purlin.consul.catalog.CatalogNode.belongsTo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.value.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class Services implements PlainLifecycle<Service> {
    private static final String MAINTENANCE = "_service_maintenance:";

    private final Consul consul;

    Services(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(Service declared) {
        return new CatalogNode(consul.in(declared), declared.node()).existing(false, Stream.of(idOf(declared)));
    }

    @Override
    public String create(Create<Service> create) {
        Service declared = create.declared();
        String id = idOf(declared);
        var node = new CatalogNode(consul.in(declared), declared.node());
        node.change(
                transaction -> {
                    JsonNode host = node.find()
                            .orElseThrow(() -> new ProviderException(
                                    "node " + node.name() + " does not exist; create it first, for example as a Node"));
                    ObjectNode json = declared.onto(node.serviceToWriteOver(id, declared.name()));
                    json.putIfAbsent("Address", host.get("Address"));
                    transaction.put(Part.SERVICE, json);
                    if (!declared.checks().isEmpty()) {
                        putChecks(transaction, id, declared, node.checks(), false);
                    }
                },
                () -> create.exists(id));
        return id;
    }

    @Override
    public Optional<Service> read(Ref<Service> ref) {
        CatalogNode node = at(ref);
        return node.service(ref.id()).filter(json -> isOwn(ref, json)).map(json -> observe(ref, json, node.checks()));
    }

    @Override
    public void update(Update<Service> update) {
        Ref<Service> ref = update.ref();
        CatalogNode node = at(ref);
        node.change(transaction -> {
            JsonNode json =
                    node.service(ref.id()).filter(found -> isOwn(ref, found)).orElseThrow(update::gone);
            Map<String, JsonNode> checks = node.checks();
            Service live = observe(ref, json, checks);
            Service merged = update.onto(live);
            transaction.put(Part.SERVICE, merged.onto(json));
            putChecks(transaction, ref.id(), merged, checks, !merged.tags().equals(live.tags()));
            Set<String> kept =
                    merged.checks().stream().map(ServiceCheck::checkId).collect(Collectors.toSet());
            live.checks().stream()
                    .filter(check -> !kept.contains(check.checkId()))
                    .forEach(check ->
                            transaction.delete(Part.CHECK, Objects.requireNonNull(checks.get(check.checkId()))));
        });
    }

    @Override
    public List<Need> needs(Act act, Service service, Look look) {
        return new Demands(consul, act, service)
                .on("name", "service", service.name())
                .reading("node", "node", service.node())
                .writing(() -> List.of(new CatalogNode(consul.in(service), service.node()).existence()))
                .all();
    }

    @Override
    public List<Address> addresses(Ref<Service> ref) {
        return List.of(at(ref).address(ref.id().isEmpty() ? idOf(ref.known()) : ref.id()));
    }

    @Override
    public void delete(Ref<Service> ref) {
        CatalogNode node = at(ref);
        node.change(transaction -> node.serviceNamed(ref.id(), ref.known().name())
                .filter(live -> isOwn(ref, live))
                .ifPresent(live -> transaction.delete(Part.SERVICE, live)));
    }

    @Override
    public Ref<Service> locate(Ref<Service> given) {
        if (!given.known().node().isEmpty()) {
            return given;
        }
        Ref<Service> placed = Tenancy.locate(given, 2);
        String[] parts = placed.id().split("/", 2);
        if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
            throw new ProviderException("a service is imported as <node>/<serviceId>");
        }
        return placed.withId(parts[1]).with("node", parts[0]);
    }

    @Override
    public List<Listed> list() {
        return CatalogNode.external(consul).stream()
                .flatMap(node -> node.services().ids().stream()
                        .map(id -> new Listed(node.name() + "/" + id, node.name() + "-" + id)))
                .toList();
    }

    /** Consul copies a service's tags into a check only when the check is written. */
    private static void putChecks(
            Transaction transaction, String id, Service service, Map<String, JsonNode> onNode, boolean retagged) {
        for (ServiceCheck check : service.checks()) {
            JsonNode live = onNode.getOrDefault(check.checkId(), Json.object());
            if (!live.isEmpty() && !belongsTo(live, id)) {
                Operation.warn("check " + check.checkId()
                        + ", which is not this service's, already exists and is overwritten");
            }
            if (!belongsTo(live, id) || !check.equals(ServiceCheck.of(live))) {
                // The name decides which permission the write needs.
                transaction.put(
                        Part.CHECK, check.onto(live).put("ServiceID", id).put("ServiceName", service.name()));
            } else if (retagged) {
                transaction.put(Part.CHECK, live.deepCopy());
            }
        }
    }

    private static String idOf(Service service) {
        return service.serviceId().filter(given -> !given.isEmpty()).orElse(service.name());
    }

    private boolean isOwn(Ref<Service> ref, JsonNode json) {
        CatalogNode node = at(ref);
        return CatalogNode.isOwn(ref, node.describe(ref.id()), json, () -> observe(ref, json, node.checks()));
    }

    private Service observe(Ref<Service> ref, JsonNode json, Map<String, JsonNode> onNode) {
        Set<ServiceCheck> checks = onNode.values().stream()
                .filter(check -> belongsTo(check, ref.id()))
                .map(ServiceCheck::of)
                .filter(check -> !check.checkId().startsWith(MAINTENANCE))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return ref.known().observe(json, checks, consul.in(ref).datacenter());
    }

    private CatalogNode at(Ref<Service> ref) {
        return new CatalogNode(consul.in(ref), ref.known().node());
    }
}
