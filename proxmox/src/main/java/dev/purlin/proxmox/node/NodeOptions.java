package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Node settings that are one GET and one PUT. */
abstract class NodeOptions<R extends Record> extends NodeSettings<R> {
    private final String path;

    NodeOptions(Proxmox proxmox, String path, String suffix, String what) {
        super(proxmox, suffix, what);
        this.path = path;
    }

    abstract R decode(String node, JsonNode reply);

    /** What to put, given what was just read. */
    abstract Params encode(R wanted, JsonNode reply);

    @Override
    public Optional<Existing> existing(R declared) {
        Value wanted = Records.toValue(declared);
        String node = wanted.get("nodeName").text();
        List<String> replaced =
                Diff.between(Shape.of(declared.getClass()), Records.toValue(decode(node, at(node).get())), wanted)
                        .stream()
                        .filter(change -> change.kind() != Diff.Kind.ADD)
                        .map(change -> change.path().property())
                        .distinct()
                        .toList();
        return replaced.isEmpty()
                ? Optional.empty()
                : Optional.of(Existing.takenOver(
                        "replacing the " + String.join(" and ", replaced) + " that " + node + " had"));
    }

    @Override
    public String create(Create<R> create) {
        String node = node(create.ref());
        write(node, live -> create.declared());
        return id(node);
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        return Optional.of(decode(node(ref), at(node(ref)).get()));
    }

    @Override
    public void update(Update<R> update) {
        write(node(update.ref()), update::onto);
    }

    /** A function's result: the record beside its {@code id}. */
    <T extends Record> T get(String node, Class<T> result) {
        return Records.with(Records.convert(decode(node, at(node).get()), result), "id", id(node));
    }

    final void write(String node, UnaryOperator<R> change) {

        JsonNode reply = at(node).get();
        at(node).put(encode(change.apply(decode(node, reply)), reply));
    }

    private Endpoint at(String node) {
        return proxmox.at("nodes/{}", node).at(path);
    }
}
