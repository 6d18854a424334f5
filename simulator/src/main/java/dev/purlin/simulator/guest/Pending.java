package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The changes to a guest's configuration that wait for its next start or stop. */
public final class Pending {
    private final ObjectNode config;
    private final Guest guest;
    private final ObjectNode values = Json.object();
    /** Each key to delete, with whether its volume is destroyed too. */
    private final Map<String, Boolean> deletions = new TreeMap<>();

    private Pending(Guest guest) {
        config = guest.config();
        this.guest = guest;
    }

    public static Pending of(Guest guest) {
        return guest.part(Pending.class, () -> new Pending(guest));
    }

    public ObjectNode values() {
        return values;
    }

    public Map<String, Boolean> deletions() {
        return deletions;
    }

    public void set(String key, Object value) {
        values.set(key, Json.of(value));
        deletions.remove(key);
    }

    public boolean isEmpty() {
        return values.isEmpty() && deletions.isEmpty();
    }

    public void clear() {
        values.removeAll();
        deletions.clear();
    }

    /** The keys to delete and then those to set, each in order. */
    public List<String> keys() {
        return Stream.concat(
                        deletions.keySet().stream(), Json.keys(values).stream().sorted())
                .toList();
    }

    /** Drops the changes that would change nothing. */
    public void tidy() {
        Json.keys(values).stream()
                .filter(key -> config.has(key)
                        && config.get(key).asText().equals(values.get(key).asText()))
                .forEach(values::remove);
        deletions.keySet().removeIf(key -> !config.has(key));
    }

    public void commit(String key) {
        config.set(key, values.remove(key));
    }

    public void commitDeletion(String key) {
        config.remove(key);
        deletions.remove(key);
    }

    /** The configuration as if the changes were applied. */
    public ObjectNode applied() {
        ObjectNode all = config.deepCopy();
        all.setAll(values);
        // Proxmox tests the old value for truth here, so a 0 outlasts its pending deletion.
        deletions.keySet().stream()
                .filter(key -> !all.path(key).asText().equals("0"))
                .forEach(all::remove);
        return all;
    }

    /** It covers the whole file, pending section and snapshots included. */
    public String digest() {
        return Digest.of(List.of(config, values, deletions, Snapshots.of(guest).all()));
    }

    /** An action that puts the configuration and its changes back as they are now. */
    public Runnable undo() {
        ObjectNode oldConfig = config.deepCopy();
        ObjectNode oldValues = values.deepCopy();
        Map<String, Boolean> oldDeletions = Map.copyOf(deletions);
        return () -> {
            config.removeAll().setAll(oldConfig);
            values.removeAll().setAll(oldValues);
            deletions.clear();
            deletions.putAll(oldDeletions);
        };
    }

    List<ObjectNode> rows(UnaryOperator<ObjectNode> shown) {
        ObjectNode now = shown.apply(config.deepCopy()).put("digest", digest());
        ObjectNode next = shown.apply(values.deepCopy());
        return Stream.concat(Json.keys(now).stream(), Json.keys(next).stream())
                .distinct()
                .filter(key -> !now.path(key).isContainerNode())
                .map(key -> Json.object(
                        "key", key,
                        "value", now.get(key),
                        "pending", next.get(key),
                        "delete",
                                Optional.ofNullable(deletions.get(key))
                                        .map(force -> force ? 2 : 1)
                                        .orElse(null)))
                .toList();
    }
}
