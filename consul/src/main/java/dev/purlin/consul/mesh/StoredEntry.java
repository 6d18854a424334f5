package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.kit.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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

    Optional<JsonNode> find() {
        return consul.primary().at(PATH, kind, name).find();
    }

    /** For lookups, which must work with a token that only this datacenter knows: the replica is asked first. */
    Optional<JsonNode> lookUp() {
        return consul.at(PATH, kind, name).find().or(this::find);
    }

    void create(ObjectNode body) {
        write(live -> {
            live.ifPresent(existing -> CheckAndSet.warnOfOverwriting(this));
            return body;
        });
    }

    /** Writes what the change makes of the live entry. */
    void update(Update<?> update, Function<JsonNode, ObjectNode> change) {
        write(live -> change.apply(live.orElseThrow(update::gone)));
    }

    void delete() {
        if (!consul.primary().wasWritten(kind, name)) {
            consul.primary().at(PATH, kind, name).delete();
        }
    }

    private void write(Function<Optional<JsonNode>, ObjectNode> change) {
        // Finding this set may take a request, which must not fail once the entry is written.
        Set<String> written = consul.primary().written(kind);
        var sent = new ArrayList<JsonNode>();
        CheckAndSet.repeat(consul, this, () -> {
            Optional<JsonNode> live = find();
            if (live.isPresent() && sent.stream().anyMatch(body -> Normalised.isResultOf(body, live.get()))) {
                return true;
            }
            ObjectNode body = change.apply(live).put("Kind", kind);
            body.remove(List.of("CreateIndex", "ModifyIndex", "Hash"));
            // The one entry of the kind "mesh" has no such field.
            if (!kind.equals("mesh")) {
                body.put("Name", name);
            }
            sent.add(body);
            long index = live.map(entry -> entry.path("ModifyIndex").asLong()).orElse(0L);
            return consul.primary().at(PATH).query("cas", index).put(body).asBoolean();
        });
        written.add(name);
    }

    @Override
    public String toString() {
        return "the " + kind + " entry " + name;
    }
}
