package dev.purlin.simulator.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Resource pools. A guest records its own pool. */
public final class Pools {
    /** The settings of each pool. */
    public final Map<String, ObjectNode> all = new TreeMap<>();

    /** The storages in each pool. */
    public final Map<String, Set<String>> storages = new TreeMap<>();

    /** The pool of each member that no guest stands for. */
    public final Map<String, String> absentGuests = new TreeMap<>();

    private Function<String, Stream<Integer>> guestIds = pool -> Stream.empty();

    /** Names the source of each pool's guests, whose own calls depend on access control. */
    public void findGuestsWith(Function<String, Stream<Integer>> source) {
        guestIds = source;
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

    public ObjectNode settings(String pool) {
        return ApiError.found(all.get(pool), "pool '" + pool + "' does not exist");
    }

    public Set<String> storagesOf(String pool) {
        return storages.computeIfAbsent(pool, key -> new TreeSet<>());
    }

    /** The pools of the guest or storage with this ACL path. */
    Stream<String> holding(String path) {
        return names().stream()
                .filter(pool -> storagesOf(pool).stream().anyMatch(storage -> path.equals("/storage/" + storage))
                        || guestIds.apply(pool).anyMatch(id -> path.equals("/vms/" + id)));
    }
}
