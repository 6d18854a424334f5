package dev.purlin.simulator.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The ZFS pools of each node. Every disk but {@code /dev/sda} is there, and unused until a pool takes it. */
public final class ZfsPools {
    private static final String PATH = "/nodes/{node}/disks/zfs";
    private static final String NAME = "name!:pve-storage-id ";
    private static final Map<String, Integer> FEWEST_DISKS = Map.of(
            "single", 1, "mirror", 2, "raid10", 4, "raidz", 3, "raidz2", 4, "raidz3", 5, "draid", 3, "draid2", 4,
            "draid3", 5);

    private record OnNode(String node, String name) {}

    private final Storages storages;
    private final Map<OnNode, List<String>> pools = new LinkedHashMap<>();
    private final Set<OnNode> labelled = new HashSet<>();

    ZfsPools(Cluster cluster) {
        storages = cluster.part(Storages.class);
    }

    void register(Routes routes) {
        routes.get(PATH)
                .needs("/", "Sys.Audit")
                .returns(call -> pools.keySet().stream()
                        .filter(pool -> pool.node().equals(call.node()))
                        .map(pool -> Json.object("name", pool.name(), "health", "ONLINE", "frag", 0, "dedup", 1)
                                .setAll(Json.object(
                                        "size", Storages.CAPACITY, "alloc", 0, "free", Storages.CAPACITY))));
        routes.get(PATH + "/{name}").needs("/", "Sys.Audit").takes(NAME).returns(this::describe);
        routes.post(PATH)
                .needs("/", "Sys.Modify")
                .takes(NAME + "devices! ashift:int(9..16) compression:on|off|gzip|lz4|lzjb|zle|zstd add_storage:bool"
                        + " draid-config:{data!:int(1..) spares!:int(0..)} raidlevel!:"
                        + String.join("|", new TreeSet<>(FEWEST_DISKS.keySet())))
                .returns(this::create);
        routes.delete(PATH + "/{name}")
                .needs("/", "Sys.Modify")
                .takes(NAME + "cleanup-config:bool cleanup-disks:bool")
                .returns(this::delete);
    }

    private List<String> disks(Call call, String command) {
        return ApiError.found(
                pools.get(pool(call)), "command '" + command + " " + call.text("name") + "' failed: exit code 1");
    }

    private static OnNode pool(Call call) {
        return new OnNode(call.node(), call.text("name"));
    }

    private ObjectNode describe(Call call) {
        Stream<ObjectNode> disks = disks(call, "/sbin/zpool status -P").stream()
                .map(disk -> vdev(disk + "1").put("leaf", 1));
        ObjectNode root = vdev(call.text("name")).set("children", Json.of(disks));
        return Json.object(
                "name",
                call.text("name"),
                "state",
                "ONLINE",
                "errors",
                "No known data errors",
                "children",
                List.of(root));
    }

    private static ObjectNode vdev(String name) {
        return Json.object("name", name, "state", "ONLINE", "msg", "", "read", 0, "write", 0, "cksum", 0);
    }

    private String create(Call call) {
        String name = call.text("name");
        String level = call.text("raidlevel");
        List<String> disks = call.list("devices");
        int fewest = FEWEST_DISKS.getOrDefault(level, 1);
        ApiError.failIf(
                call.has("draid-config") && !level.startsWith("draid"), "draid-config set without using dRAID level");
        checkUnused(call.node(), disks);
        if (call.flag("add_storage")) {
            call.need("/storage", "Datastore.Allocate");
            ApiError.failIf(
                    storages.config().has(name) && !isOn(name, storages.config().get(name)),
                    "Storage ID '" + name + "' already exists on node " + call.node());
        }
        ApiError.failIf(
                pools.containsKey(pool(call)), "pool '" + name + "' already exists on node '" + call.node() + "'");
        ApiError.failIf(level.equals("raid10") && disks.size() % 2 != 0, "raid10 needs an even number of disks");
        ApiError.failIf(level.equals("single") && disks.size() > 1, "please give only one disk for single disk mode");
        ApiError.failIf(disks.size() < fewest, level + " needs at least " + fewest + " disks");
        return call.task("zfscreate", name, task -> {
            checkUnused(call.node(), disks);
            pools.put(pool(call), disks);
            disks.forEach(disk -> labelled.add(new OnNode(call.node(), disk)));
            if (call.flag("add_storage")) {
                ObjectNode section = storages.config()
                        .all()
                        .computeIfAbsent(
                                name, id -> Json.object("type", "zfspool", "pool", id, "content", "images,rootdir"));
                section.put(
                        "nodes",
                        String.join(",", Json.split(section.path("nodes").asText() + "," + call.node())));
            }
        });
    }

    private void checkUnused(String node, List<String> disks) {
        for (String disk : disks) {
            ApiError.failIf(!disk.startsWith("/dev/"), "unable to get device info for '" + disk + "'");
            ApiError.failIf(
                    disk.equals("/dev/sda") || labelled.contains(new OnNode(node, disk)),
                    "device '" + disk + "' is already in use");
        }
    }

    private String delete(Call call) {
        if (call.flag("cleanup-config")) {
            call.need("/storage", "Datastore.Allocate");
        }
        return call.task("zfsremove", call.text("name"), task -> {
            List<String> disks = disks(call, "zpool destroy");
            pools.remove(pool(call));
            if (call.flag("cleanup-disks")) {
                disks.forEach(disk -> labelled.remove(new OnNode(call.node(), disk)));
            }
            if (call.flag("cleanup-config")) {
                storages.config()
                        .all()
                        .values()
                        .removeIf(section -> isOn(call.text("name"), section) && leave(section, call.node()));
            }
        });
    }

    private static boolean isOn(String pool, ObjectNode section) {
        return section.path("type").asText().equals("zfspool")
                && section.path("pool").asText().equals(pool);
    }

    /** Takes the node out of a storage, and tells whether it was the last. */
    private static boolean leave(ObjectNode section, String node) {
        var nodes = new ArrayList<>(section.has("nodes") ? Json.list(section.get("nodes")) : Cluster.NODES);
        nodes.remove(node);
        section.put("nodes", String.join(",", nodes));
        return nodes.isEmpty();
    }
}
