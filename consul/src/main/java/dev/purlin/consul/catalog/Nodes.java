package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.shape.Records;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class Nodes implements PlainLifecycle<Node> {
    private final Consul consul;

    Nodes(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(Node declared) {
        return new CatalogNode(consul.in(declared), declared.name()).existing(true, Stream.empty());
    }

    @Override
    public String create(Create<Node> create) {
        Node declared = create.declared();
        var node = new CatalogNode(consul.in(declared), declared.name());
        node.change(transaction -> transaction.put(Part.NODE, Codec.encodeOnto(node.toWriteOver(), declared)));
        return declared.name() + "-" + declared.address();
    }

    @Override
    public Optional<Node> read(Ref<Node> ref) {
        CatalogNode node = at(ref);
        return own(ref).map(json -> decode(json, node));
    }

    @Override
    public void update(Update<Node> update) {
        CatalogNode node = at(update.ref());
        node.change(transaction -> {
            JsonNode live = own(update.ref()).orElseThrow(update::gone);
            transaction.put(Part.NODE, Codec.encodeOnto(live, update.onto(decode(live, node))));
        });
        String before = update.recorded().address();
        if (!before.equals(update.declared().address())) {
            List<String> behind = node.services().services().stream()
                    .filter(service -> service.path("Address").asText().equals(before))
                    .map(service -> service.path("ID").asText())
                    .toList();
            if (!behind.isEmpty()) {
                Operation.warn("these services still have the node's old address: " + Words.some(behind)
                        + "; set their address to the node's so that they follow it");
            }
        }
    }

    @Override
    public List<Need> needs(Act act, Node node, Look look) {
        return new Demands(consul, act, node).on("name", "node", node.name()).all();
    }

    @Override
    public List<Address> provides(Node node, boolean isNew) {
        return List.of(CatalogNode.named(node.name()));
    }

    @Override
    public List<Address> addresses(Ref<Node> ref) {
        return List.of(at(ref).address());
    }

    @Override
    public void delete(Ref<Node> ref) {
        CatalogNode node = at(ref);
        node.change(transaction -> own(ref).ifPresent(live -> {
            List<String> services = node.services().ids();
            if (!services.isEmpty()) {
                Operation.warn("Consul removes the node's services with it: " + Words.some(services));
            }
            transaction.delete(Part.NODE, live);
        }));
    }

    @Override
    public Ref<Node> locate(Ref<Node> given) {
        if (!given.known().name().isEmpty()) {
            return given;
        }
        Consul scoped = consul.in(given);
        if (new CatalogNode(scoped, given.id()).find().isPresent()) {
            return given.with("name", given.id());
        }
        return given.with(
                "name",
                scoped.at("catalog/nodes")
                        .get()
                        .valueStream()
                        .map(json -> Codec.decode(json, Node.class))
                        .filter(node -> given.id().equals(node.name() + "-" + node.address()))
                        .map(Node::name)
                        .findFirst()
                        .orElse(given.id()));
    }

    @Override
    public List<Listed> list() {
        return CatalogNode.external(consul).stream()
                .map(node -> new Listed(node.name(), node.name()))
                .toList();
    }

    private Optional<JsonNode> own(Ref<Node> ref) {
        CatalogNode node = at(ref);
        return node.find()
                .filter(json -> CatalogNode.isOwn(ref, "node " + node.name(), json, () -> decode(json, node)));
    }

    private static Node decode(JsonNode json, CatalogNode node) {
        Node live = Records.with(Codec.decode(json, Node.class), "name", node.name());
        return Records.with(live, "datacenter", node.consul().datacenter());
    }

    private CatalogNode at(Ref<Node> ref) {
        return new CatalogNode(consul.in(ref), ref.known().name());
    }
}
