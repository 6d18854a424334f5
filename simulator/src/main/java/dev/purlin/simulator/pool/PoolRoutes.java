package dev.purlin.simulator.pool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.access.Accounts;
import dev.purlin.simulator.access.Acl;
import dev.purlin.simulator.access.AclRoutes;
import dev.purlin.simulator.access.Pools;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.storage.Storages;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Pools and their members. Only the calls without an ID in the path can name a nested pool. */
public final class PoolRoutes {
    private static final String POOL = "/pool/{poolid}";
    private static final String ALLOCATE = "Pool.Allocate";
    private static final Schema ID = Schema.of("poolid!:pve-poolid");
    private static final String TYPE = "type:qemu|lxc|storage";

    private final Accounts accounts;
    private final Pools pools;
    private final Guests guests;
    private final Storages storages;
    private final Acl acl;

    PoolRoutes(Cluster cluster) {
        accounts = cluster.part(Accounts.class);
        pools = cluster.part(Pools.class);
        guests = cluster.part(Guests.class);
        storages = cluster.part(Storages.class);
        acl = cluster.part(Acl.class);
    }

    public void register(Routes routes) {
        pools.findGuestsWith(pool -> guestsOf(pool).stream().map(Guest::vmid));
        routes.get("/pools")
                .anyUser()
                .takes(ID.optional().and(TYPE + ">poolid"))
                .returns(this::list);
        routes.get("/pools/{poolid}")
                .needs(POOL, "Pool.Audit")
                .takes(ID.and(TYPE))
                .returns(this::read);
        routes.post("/pools")
                .needs(POOL, ALLOCATE)
                .takes(ID.and("comment"))
                .does(accounts.writing("create pool", this::create));
        for (String path : List.of("/pools", "/pools/{poolid}")) {
            routes.put(path)
                    .needs(POOL, ALLOCATE)
                    .takes(ID.and("comment vms:pve-vmid-list storage:pve-storage-id-list allow-move:bool delete:bool"))
                    .does(accounts.writing("update pools", this::update));
            routes.delete(path).needs(POOL, ALLOCATE).takes(ID).does(accounts.writing("delete pool", this::delete));
        }
    }

    private Stream<ObjectNode> list(Call call) {
        return call.has("poolid")
                ? Stream.of(read(call))
                : pools.names().stream()
                        .filter(id -> call.can("/pool/" + id, "Pool.Audit"))
                        .map(this::summary);
    }

    private ObjectNode summary(String id) {
        return pools.settings(id).deepCopy().put("poolid", id);
    }

    private ObjectNode read(Call call) {
        String id = call.text("poolid");
        Stream<ObjectNode> members = Stream.concat(
                        guestsOf(id).stream().map(guest -> guest.summary().<ObjectNode>without("pool")),
                        storagesOf(id)
                                .map(storage ->
                                        storages.summary(storages.nodes(storage).get(0), storage)))
                .filter(member ->
                        !call.has("type") || member.path("type").asText().equals(call.text("type")));
        return summary(id).set("members", Json.of(members));
    }

    private void create(Call call) {
        String id = call.text("poolid");
        ApiError.failIf(pools.names().contains(id), "pool '" + id + "' already exists");
        int slash = id.lastIndexOf('/');
        String parent = id.substring(0, Math.max(slash, 0));
        ApiError.failIf(
                slash >= 0 && !pools.names().contains(parent),
                "parent '" + parent + "' of pool '" + id + "' does not exist");
        ApiError.failIf(!Character.isLetter(id.charAt(slash + 1)), "pool name must start with a letter");
        pools.all.put(id, Json.object());
        Accounts.merge(pools.settings(id), call.options("poolid"));
    }

    /** Checks every member before it changes any. An ID that no guest has is accepted, and never shows. */
    private void update(Call call) {
        String id = call.text("poolid");
        ObjectNode settings = pools.settings(id);
        boolean remove = call.flag("delete");
        for (String vmid : call.list("vms")) {
            AclRoutes.needModify(call, "/vms/" + vmid);
            Optional<String> current = guests.find(Integer.parseInt(vmid))
                    .flatMap(Guest::pool)
                    .or(() -> Optional.ofNullable(pools.absentGuests.get(vmid)));
            checkMembership("VM " + vmid, current.equals(Optional.of(id)), remove);
            current.filter(other -> !remove).ifPresent(other -> {
                ApiError.failIf(
                        !call.flag("allow-move"),
                        "VM " + vmid + " belongs already to pool '" + other + "' and 'allow-move' is not set");
                call.need("/pool/" + other, ALLOCATE);
            });
        }
        Set<String> held = pools.storagesOf(id);
        for (String storage : call.list("storage")) {
            AclRoutes.needModify(call, "/storage/" + storage);
            checkMembership("Storage '" + storage + "'", held.contains(storage), remove);
        }
        Accounts.merge(settings, call.options().retain("comment"));
        for (String vmid : call.list("vms")) {
            Optional<Guest> guest = guests.find(Integer.parseInt(vmid));
            guest.ifPresent(member -> member.setPool(remove ? null : id));
            pools.absentGuests.compute(vmid, (key, old) -> remove || guest.isPresent() ? null : id);
        }
        call.list("storage").forEach(remove ? held::remove : held::add);
    }

    private static void checkMembership(String member, boolean isMember, boolean remove) {
        ApiError.failIf(isMember != remove, member + (remove ? " is not a pool member" : " is already a pool member"));
    }

    private void delete(Call call) {
        String id = call.text("poolid");
        pools.settings(id);
        Stream.of(
                        pools.names().stream()
                                .filter(other -> other.startsWith(id + "/"))
                                .map(other -> "pool '" + other + "'"),
                        guestsOf(id).stream().map(guest -> "VM " + guest.vmid()),
                        storagesOf(id).map(storage -> "storage '" + storage + "'"))
                .flatMap(members -> members)
                .findFirst()
                .ifPresent(member -> {
                    throw ApiError.failure("pool '" + id + "' is not empty (contains " + member + ")");
                });
        pools.all.remove(id);
        pools.storages.remove(id);
        pools.absentGuests.values().removeIf(id::equals);
        acl.forget("/pool/" + id);
    }

    private Stream<String> storagesOf(String pool) {
        return pools.storagesOf(pool).stream().filter(storages.config()::has);
    }

    private List<Guest> guestsOf(String pool) {
        return guests.all().stream()
                .filter(guest -> guest.pool().equals(Optional.of(pool)))
                .toList();
    }
}
