package dev.purlin.proxmox.node;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Something that every node has exactly one of. Its ID is the node's name with a suffix, and it outlives a delete. */
abstract class NodeSettings<R extends Record> implements PlainLifecycle<R> {
    final Proxmox proxmox;
    private final String suffix;
    private final String what;

    NodeSettings(Proxmox proxmox, String suffix, String what) {
        this.proxmox = proxmox;
        this.suffix = suffix;
        this.what = what;
    }

    /** State from the existing provider can have an ID that names an earlier node, so the property decides. */
    static String node(Ref<?> ref) {
        return ref.properties().get("nodeName").text();
    }

    /** Its row among the privileges. */
    String place() {
        return "nodes/{nodeName}";
    }

    final String id(String node) {
        return node + suffix;
    }

    @Override
    public List<Need> needs(Act act, R resource, Look look) {
        return Demands.at(place(), proxmox, act, resource);
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(Address.of(what, node(ref)));
    }

    @Override
    public void delete(Ref<R> ref) {
        Operation.info(node(ref) + " keeps " + what + " as last written; Pulumi just stops managing that");
    }

    /** Node names have no underscore, so the suffix cannot be part of one. */
    @Override
    public Ref<R> locate(Ref<R> given) {
        String id = given.id();
        String node = id.endsWith(suffix) ? id.substring(0, id.length() - suffix.length()) : id;
        return given.withId(id(node)).with("nodeName", node);
    }

    @Override
    public List<Listed> list() {
        return proxmox.onlineNodes().stream()
                .map(node -> new Listed(node, node))
                .toList();
    }

    /** Every node has these. */
    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return List.of();
    }
}
