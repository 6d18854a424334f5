package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Address;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One config entry on the server, whichever resource declares it. Consul sends every write to the primary datacenter,
 * so that is where an entry is read and its guard taken from.
 */
record StoredEntry(Consul consul, String kind, String name) {
    private static final String PATH = "config";

    /** The entries of a kind; none if this Consul does not know the kind. */
    static Stream<JsonNode> all(Consul consul, String kind) {
        try {
            return consul.primary().at(PATH, kind).get().valueStream();
        } catch (ConsulException e) {
            if (e.kind() != ConsulException.Kind.UNSUPPORTED) {
                throw e;
            }
            return Stream.empty();
        }
    }

    /** The entry, unless someone has deleted the resource's own and made another. */
    Optional<JsonNode> find(Ref<?> ref) {
        return find().filter(live ->
                ref.fingerprint().recognises(this, live.path("CreateIndex").asText()));
    }

    Address address() {
        return consul.primary().addressOf("config entry", kind, name.toLowerCase(Locale.ROOT));
    }

    Optional<Existing> existing() {
        return find().map(live -> overwriting(this));
    }

    static Existing overwriting(Object entry) {
        return Existing.takenOver(
                entry + " exists already and is overwritten; `pulumi import` adopts an entry as it is");
    }

    Optional<JsonNode> find() {
        return consul.primary().at(PATH, kind, name).find();
    }

    /** For lookups, which must work with a token that only this datacenter knows: the replica is asked first. */
    Optional<JsonNode> lookUp() {
        return consul.at(PATH, kind, name).find().or(this::find);
    }

    void create(Write<?> create, ObjectNode body) {
        write(create, this::find, live -> body);
    }

    /** Writes what the change makes of the live entry. */
    void update(Update<?> update, Function<JsonNode, ObjectNode> change) {
        write(update, () -> find(update.ref()), live -> change.apply(live.orElseThrow(update::gone)));
    }

    void delete(Ref<?> ref) {
        if (find(ref).isPresent()) {
            new EntryOrder(this).deleting(consul.primary().at(PATH, kind, name)::delete);
        }
    }

    /** Before 1.12 Consul ignores the guard, and answers with an empty object. */
    void deleteAsRead(JsonNode live) {
        Endpoint endpoint = consul.primary()
                .at(PATH, kind, name)
                .query("cas", live.path("ModifyIndex").asLong());
        if (!endpoint.json(endpoint.send("DELETE", Optional.empty())).asBoolean(true)) {
            throw ConsulException.changing(this);
        }
    }

    /** Writes the entry over exactly the one that was read, if any. */
    void put(ObjectNode body, Optional<JsonNode> live) {
        body.put("Kind", kind).remove(List.of("CreateIndex", "ModifyIndex", "Hash"));
        // The one entry of the kind "mesh" has no such field.
        if (!kind.equals("mesh")) {
            body.put("Name", name);
        }
        consul.primary()
                .at(PATH)
                .checkAndSet(
                        live.map(entry -> entry.path("ModifyIndex").asLong()).orElse(0L), body, this);
    }

    private void write(
            Write<?> write, Supplier<Optional<JsonNode>> read, Function<Optional<JsonNode>, ObjectNode> change) {
        var sent = new ArrayList<JsonNode>();
        new EntryOrder(this)
                .writing(
                        write.look(),
                        sent,
                        () -> consul.requests().guarded(() -> {
                            Optional<JsonNode> live = read.get();
                            if (live.isEmpty()
                                    || sent.stream().noneMatch(body -> StoredForm.isResultOf(body, live.get()))) {
                                ObjectNode body = change.apply(live);
                                sent.add(body);
                                put(body, live);
                            }
                        }));
    }

    @Override
    public String toString() {
        return "the " + kind + " entry " + name;
    }
}
