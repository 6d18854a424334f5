package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.catalog.CatalogEntry.Instance;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.shape.Records;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class CatalogEntries implements Lifecycle<CatalogEntry> {
    private final Consul consul;

    CatalogEntries(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(CatalogEntry declared) {
        return new CatalogNode(consul.in(declared), declared.node())
                .existing(true, declared.services().stream().map(Instance::serviceId));
    }

    @Override
    public Plan planCreate(Create<CatalogEntry> create) {
        CatalogEntry entry = create.declared();
        return Plan.of(Step.of("registering " + entry.node(), () -> register(entry, () -> create.exists(entry.id()))));
    }

    @Override
    public Optional<CatalogEntry> read(Ref<CatalogEntry> ref) {
        return own(ref).map(json -> observe(ref, json));
    }

    private Optional<JsonNode> own(Ref<CatalogEntry> ref) {
        CatalogNode node = at(ref);
        return node.find()
                .filter(json -> CatalogNode.isOwn(ref, "node " + node.name(), json, () -> observe(ref, json)));
    }

    /** Other services on the node are not this entry's. */
    private CatalogEntry observe(Ref<CatalogEntry> ref, JsonNode json) {
        CatalogNode node = at(ref);
        return new CatalogEntry(
                node.name(),
                json.path("Address").asText(),
                ref.known().services().stream()
                        .flatMap(known ->
                                node.service(known.serviceId()).map(live -> instance(live, known.id())).stream())
                        .collect(Collectors.toCollection(LinkedHashSet::new)),
                Optional.of(node.consul().datacenter()),
                Optional.empty());
    }

    /** Only the token changes in place, so there is nothing to write unless the create failed half-way. */
    @Override
    public Plan planUpdate(Update<CatalogEntry> update) {
        CatalogEntry entry = update.declared();
        return update.resumes()
                ? Plan.of(Step.of("registering " + entry.node(), () -> register(entry, () -> {})))
                : Plan.of();
    }

    @Override
    public List<Need> needs(Act act, CatalogEntry entry, Look look) {
        Demands demands = new Demands(consul, act, entry).on("node", "node", entry.node());
        entry.services().forEach(service -> demands.on("services", "service", service.name()));
        return demands.all();
    }

    @Override
    public List<Address> provides(CatalogEntry entry, boolean isNew) {
        return List.of(CatalogNode.named(entry.node()));
    }

    @Override
    public List<Address> addresses(Ref<CatalogEntry> ref) {
        CatalogNode node = at(ref);
        return Stream.concat(
                        Stream.of(node.address()),
                        ref.known().services().stream().map(service -> node.address(service.serviceId())))
                .toList();
    }

    @Override
    public Plan planDelete(Delete<CatalogEntry> delete) {
        Ref<CatalogEntry> ref = delete.ref();
        return Plan.of(
                Step.of("deregistering " + ref.known().node(), () -> deregister(ref, delete.claimed(addresses(ref)))));
    }

    private void deregister(Ref<CatalogEntry> ref, Set<Address> spared) {
        CatalogNode node = at(ref);
        if (own(ref).isEmpty()) {
            return;
        }
        node.change(transaction -> ref.known().services().stream()
                .filter(service -> !spared.contains(node.address(service.serviceId())))
                .flatMap(service -> node.serviceNamed(service.serviceId(), service.name()).stream())
                .forEach(live -> transaction.delete(Part.SERVICE, live)));
        if (spared.contains(node.address())) {
            return;
        }
        node.change(transaction -> node.find().ifPresent(live -> {
            CatalogNode.Listing others = node.services();
            if (others.services().isEmpty() && !others.partial()) {
                transaction.delete(Part.NODE, live);
            } else {
                Operation.warn("node " + node.name() + " stays, because other services are on it"
                        + (others.partial() ? "" : ": " + Words.some(others.ids())));
            }
        }));
    }

    @Override
    public Ref<CatalogEntry> locate(Ref<CatalogEntry> given) {
        if (!given.known().node().isEmpty()) {
            return given;
        }
        var node = new CatalogNode(consul.in(given), given.id());
        List<Instance> services = node.services().services().stream()
                .map(live -> instance(
                        live,
                        Optional.of(live.path("ID").asText())
                                .filter(id -> !id.equals(live.path("Service").asText()))))
                .toList();
        Ref<CatalogEntry> located = given.with("node", node.name()).with("services", services);
        return read(located).map(entry -> located.withId(entry.id())).orElse(located);
    }

    private void register(CatalogEntry entry, Runnable applied) {
        var node = new CatalogNode(consul.in(entry), entry.node());
        node.change(
                transaction -> {
                    transaction.put(Part.NODE, node.toWriteOver().put("Address", entry.address()));
                    for (Instance service : entry.services()) {
                        transaction.put(
                                Part.SERVICE,
                                Codec.encodeOnto(
                                        node.serviceToWriteOver(service.serviceId(), service.name()), service));
                    }
                },
                applied);
    }

    private static Instance instance(JsonNode live, Optional<String> id) {
        return Records.with(Codec.decode(live, Instance.class), "id", id);
    }

    private CatalogNode at(Ref<CatalogEntry> ref) {
        return new CatalogNode(consul.in(ref), ref.known().node());
    }
}
