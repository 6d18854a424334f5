package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.catalog.CatalogEntry.Instance;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Create;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.shape.Records;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

final class CatalogEntries implements Lifecycle<CatalogEntry> {
    private final Consul consul;

    CatalogEntries(Consul consul) {
        this.consul = consul;
    }

    @Override
    public String create(Create<CatalogEntry> create) {
        CatalogEntry entry = create.declared();
        register(entry, () -> create.exists(entry.id()));
        return entry.id();
    }

    /** Other services on the node are not this entry's. */
    @Override
    public Optional<CatalogEntry> read(Ref<CatalogEntry> ref) {
        CatalogNode node = at(ref);
        return node.find()
                .map(json -> new CatalogEntry(
                        node.name(),
                        json.path("Address").asText(),
                        ref.known().services().stream()
                                .flatMap(known ->
                                        node
                                                .service(known.serviceId())
                                                .map(live -> instance(live, known.id()))
                                                .stream())
                                .collect(Collectors.toCollection(LinkedHashSet::new)),
                        Optional.of(node.consul().datacenter()),
                        Optional.empty()));
    }

    /** Only the token changes in place, so there is nothing to write unless the create failed half-way. */
    @Override
    public void update(Update<CatalogEntry> update) {
        if (update.resumes()) {
            register(update.declared(), () -> {});
        }
    }

    @Override
    public void delete(Ref<CatalogEntry> ref) {
        CatalogNode node = at(ref);
        node.change(transaction -> ref.known()
                .services()
                .forEach(service -> node.deletableService(service.serviceId(), service.name())
                        .ifPresent(live -> transaction.delete(Part.SERVICE, live))));
        node.change(transaction -> node.deletable().ifPresent(live -> {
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
                    transaction.put(Part.NODE, node.claim(transaction).put("Address", entry.address()));
                    for (Instance service : entry.services()) {
                        transaction.put(
                                Part.SERVICE,
                                Codec.encodeOnto(
                                        node.claimService(service.serviceId(), service.name(), transaction), service));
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
