package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Create;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.plan.Diff;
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
    public String create(Create<R> create) {
        Value declared = Records.toValue(create.declared());
        String node = declared.get("nodeName").text();
        write(node, live -> {
            List<String> replaced = Diff.between(Shape.of(live.getClass()), Records.toValue(live), declared).stream()
                    .filter(change -> change.kind() != Diff.Kind.ADD)
                    .map(change -> change.path().property())
                    .distinct()
                    .toList();
            if (!replaced.isEmpty()) {
                Operation.warn("replacing the " + String.join(" and ", replaced) + " that " + node + " had");
            }
            return create.declared();
        });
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
        proxmox.guarded(() -> {
            JsonNode reply = at(node).get();
            at(node).put(encode(change.apply(decode(node, reply)), reply));
        });
    }

    private Endpoint at(String node) {
        return proxmox.at("nodes/{}", node).at(path);
    }
}
