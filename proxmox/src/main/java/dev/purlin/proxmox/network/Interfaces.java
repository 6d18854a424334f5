package dev.purlin.proxmox.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The lifecycle of bridges, VLANs and bonds: stage the change, then reload the node. */
final class Interfaces<R extends Record> implements Lifecycle<R> {
    private final Proxmox proxmox;
    private final Class<R> record;
    private final String type;

    Interfaces(Proxmox proxmox, Class<R> record, String type) {
        this.proxmox = proxmox;
        this.record = record;
        this.type = type;
    }

    /** The old interface still holds the ports, gateway and address that the new one would want. */
    @Override
    public boolean collides(R recorded, R declared) {
        String node = link(declared).nodeName();
        return node.isEmpty() || node.equals(link(recorded).nodeName());
    }

    @Override
    public Optional<Existing> existing(R declared) {
        Link link = link(declared);
        return network(link)
                .find(link.name())
                .map(found -> Existing.refused(
                        link.nodeName() + " has an interface " + link.name() + " already",
                        "choose another name, or import it by the ID " + link.id()));
    }

    @Override
    public Plan planCreate(Create<R> create) {
        Link link = link(create.declared());
        // From the moment that it may be staged it is in the state, or the next reload would activate an orphan.
        return applying(link, "adding", () -> stage(create.declared(), () -> create.exists(link.id())));
    }

    /** One step, since no other resource may reload the node while the edit is staged. */
    private Plan applying(Link link, String doing, Runnable edit) {
        if (link.nodeName().isEmpty()) {
            return Plan.of();
        }
        NodeNetwork network = network(link);
        Step step = Step.of(
                doing + " " + link.id() + " and reloading the network",
                () -> network.exclusively(() -> {
                    edit.run();
                    network.reload(link.timeoutReload());
                }));
        return Plan.of(step.causing(network.activated().stream().toList()));
    }

    private void stage(R declared, Runnable mayBeStaged) {
        Link link = link(declared);
        network(link).all().create(Codec.encode(declared).set("type", type), () -> {
            mayBeStaged.run();
            return network(link).find(link.name()).isPresent();
        });
        mayBeStaged.run();
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        Link link = ref.as(Link.class);
        Optional<JsonNode> found = network(link).find(link.name());
        if (!ref.isRecorded() && found.isPresent() && !isOfType(found.get())) {
            throw new ProviderException(
                    link.id() + " is of type " + found.get().path("type").asText() + ", not " + type);
        }
        return found.filter(this::isOfType).map(json -> decode(json, link));
    }

    /** Reads show what is staged, so a reload is due even if nothing is left to edit. */
    @Override
    public Plan planUpdate(Update<R> update) {
        Link link = link(update.declared());
        if (!update.resumes() && !differ(update.recorded(), update.declared())) {
            return Plan.of();
        }
        Optional<JsonNode> found = network(link).find(link.name());
        if (found.isEmpty() && update.resumes()) {
            return applying(link, "adding", () -> stage(update.declared(), () -> update.reached(update.declared())));
        }
        JsonNode json = found.filter(this::isOfType).orElseThrow(update::gone);
        Params changes = Codec.changes(json, decode(json, link), update);
        if (!changes.isEmpty()) {
            refuseToEndDhcp(json, changes, link);
        }
        return applying(link, "changing", () -> edit(json, changes, update));
    }

    /** The call takes no digest, and the wait for the node's turn may have been long. */
    private void edit(JsonNode planned, Params changes, Update<R> update) {
        Link link = link(update.declared());
        if (!changes.isEmpty()) {
            if (!network(link)
                    .find(link.name())
                    .map(now -> decode(now, link))
                    .equals(Optional.of(decode(planned, link)))) {
                throw ProxmoxException.stale("someone else keeps changing " + link.id());
            }
            network(link).all().at(link.name()).put(changes.set("type", type));
        }
        update.reached(update.declared());
    }

    private static void refuseToEndDhcp(JsonNode json, Params changes, Link link) {
        for (String family : List.of("", "6")) {
            String method = json.path("method" + family).asText();
            if (method.matches("dhcp|auto") && changes.get("cidr" + family).isEmpty()) {
                throw new ProviderException(link.id() + " gets its address by the method " + method
                        + ", which any update through Proxmox's API turns off; set address" + family
                        + ", or edit /etc/network/interfaces on the node");
            }
        }
    }

    @Override
    public List<Need> needs(Act act, R resource, Look look) {
        return Demands.at("nodes/{nodeName}", proxmox, act, resource);
    }

    @Override
    public List<Address> provides(R resource, boolean isNew) {
        return List.of(dev.purlin.proxmox.needs.Bridge.named(
                link(resource).nodeName(), link(resource).name()));
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(Address.of("interface", ref.as(Link.class).id()));
    }

    @Override
    public Plan planDelete(Delete<R> delete) {
        Link link = delete.ref().as(Link.class);
        return Plan.of(Step.of("removing " + link.id() + " and reloading the network", () -> remove(link)));
    }

    private void remove(Link link) {
        NodeNetwork network = network(link);
        network.exclusively(() -> {
            Optional<JsonNode> found = network.find(link.name());
            if (found.filter(this::isOfType).isPresent()) {
                network.activated().ifPresent(effect -> Operation.warn(effect.text()));
                network.all().at(link.name()).delete();
                network.reload(link.timeoutReload());
            } else if (found.isEmpty()
                    && network.staged().stream().anyMatch(line -> line.startsWith("-iface " + link.name() + " "))) {
                // An earlier attempt got as far as staging the removal.
                network.activated().ifPresent(effect -> Operation.warn(effect.text()));
                network.reload(link.timeoutReload());
            }
        });
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        String[] parts = given.id().split(":", 2);
        if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
            throw new ProviderException("the ID must look like <node>:<name>, as in pve1:vmbr0");
        }
        return given.with("nodeName", parts[0]).with("name", parts[1]);
    }

    @Override
    public List<Listed> list() {
        return proxmox.onlineNodes().stream()
                .flatMap(node -> new NodeNetwork(proxmox, node)
                        .all()
                        .get()
                        .valueStream()
                        .filter(this::isOfType)
                        .map(json -> json.path("iface").asText())
                        .sorted()
                        .map(name -> new Listed(node + ":" + name, node + "-" + name)))
                .toList();
    }

    /** Proxmox knows a bond by its name alone, and calls one that is not named like bond0 unknown. */
    private boolean isOfType(JsonNode json) {
        String shown = json.path("type").asText();
        return type.equals(shown.equals("unknown") && json.has("slaves") ? "bond" : shown);
    }

    /** Whether the node is concerned, which it is not with a change of the timeout. */
    private boolean differ(R recorded, R declared) {
        return !Meaning.same(
                Shape.of(record).type(),
                Records.toValue(
                        Records.with(recorded, "timeoutReload", link(declared).timeoutReload())),
                Records.toValue(declared));
    }

    private R decode(JsonNode json, Link known) {
        return Records.bind(
                record,
                Codec.properties(json, Shape.of(record))
                        .with("nodeName", new Value.Str(known.nodeName()))
                        .with("name", new Value.Str(known.name())));
    }

    private NodeNetwork network(Link link) {
        return new NodeNetwork(proxmox, link.nodeName());
    }

    private static Link link(Record resource) {
        return Records.convert(resource, Link.class);
    }

    /** The installer makes this bridge. */
    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return uncovered.get().stream()
                .filter(object -> !object.importId().endsWith(":vmbr0"))
                .toList();
    }
}
