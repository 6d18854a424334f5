package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Guests;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Resource pools. A guest records its own pool. */
public final class Pools {
    /** The settings of each pool. */
    final Map<String, ObjectNode> all = new TreeMap<>();

    /** The storages in each pool. */
    final Map<String, Set<String>> storages = new TreeMap<>();

    /** The pool of each member that no guest stands for. */
    final Map<String, String> absentGuests = new TreeMap<>();

    private final Guests guests;

    Pools(Cluster cluster) {
        guests = cluster.part(Guests.class);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(all.keySet());
    }

    /** Fails with a 403 unless the pool exists, as calls outside {@code /pools} do. */
    public void check(String pool) {
        if (!all.containsKey(pool)) {
            throw ApiError.forbidden("pool '" + pool + "' does not exist");
        }
    }

    public void forgetStorage(String storage) {
        storages.values().forEach(held -> held.remove(storage));
    }

    ObjectNode settings(String pool) {
        return ApiError.found(all.get(pool), "pool '" + pool + "' does not exist");
    }

    Set<String> storagesOf(String pool) {
        return storages.computeIfAbsent(pool, key -> new TreeSet<>());
    }

    List<Guest> guestsOf(String pool) {
        return guests.all().stream()
                .filter(guest -> guest.pool().equals(Optional.of(pool)))
                .toList();
    }

    /** The pools of the guest or storage with this ACL path. */
    Stream<String> holding(String path) {
        return names().stream()
                .filter(pool -> storagesOf(pool).stream().anyMatch(storage -> path.equals("/storage/" + storage))
                        || guestsOf(pool).stream().anyMatch(guest -> path.equals("/vms/" + guest.vmid())));
    }
}
