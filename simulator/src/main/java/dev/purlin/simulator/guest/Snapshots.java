package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A guest's snapshots, oldest first. */
public final class Snapshots {
    /** The type of a snapshot's name, for a schema. */
    public static final String NAME = "pve-configid(..40)";

    /** The keys that a snapshot has and a guest has not. */
    public static final List<String> OWN_KEYS = List.of("snaptime", "vmstate", "runningmachine", "runningcpu");

    /** A section of the configuration file, and the size that each of its volumes had. */
    public record Snapshot(ObjectNode config, Map<String, Long> sizes) {}

    private final Map<String, Snapshot> all = new LinkedHashMap<>();

    private Snapshots() {}

    public static Snapshots of(Guest guest) {
        return guest.part(Snapshots.class, Snapshots::new);
    }

    /** The configuration that a clone starts from: that of the snapshot in {@code snapname}, or else the guest's. */
    public static ObjectNode source(Call call, Guest guest) {
        ObjectNode config =
                call.has("snapname") ? of(guest).get(call.text("snapname")).config() : guest.config();
        return config.deepCopy().remove(OWN_KEYS).without("parent");
    }

    public Map<String, Snapshot> all() {
        return all;
    }

    public Snapshot get(String name) {
        return ApiError.found(all.get(name), "snapshot '" + name + "' does not exist");
    }

    public boolean hold(String volid) {
        return all.values().stream().anyMatch(snapshot -> snapshot.sizes().containsKey(volid));
    }

    /** The volumes that hold the memory of a running machine. */
    public Stream<String> memoryStates() {
        return all.values().stream()
                .filter(snapshot -> snapshot.config().has("vmstate"))
                .map(snapshot -> snapshot.config().get("vmstate").asText());
    }

    /** Fails if the guest has any, since a template cannot. */
    public static void checkNone(Guest guest) {
        ApiError.failIf(
                !of(guest).all.isEmpty(), "unable to create template, because " + guest.noun() + " contains snapshots");
    }
}
