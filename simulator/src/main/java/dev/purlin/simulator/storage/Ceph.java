package dev.purlin.simulator.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A healthy Ceph with a monitor on each node, and its pools. */
public final class Ceph {
    private static final String PATH = "/nodes/{node}/ceph/pool";
    private static final String RULE = "replicated_rule";
    private static final String[] READERS = {"Sys.Audit", "Datastore.Audit"};
    private static final String SETTINGS =
            "name!:~[^:/\\s]+~ size:int(1..7) min_size:int(1..7) pg_num:int(1..32768) pg_num_min:int(..32768)"
                    + " crush_rule application:rbd|cephfs|rgw pg_autoscale_mode:on|off|warn target_size:~\\d+(\\.\\d+)?[KMGT]?~ target_size_ratio:num ";
    private static final List<String> FLAGS = List.of(
            "noscrub",
            "nodeep-scrub",
            "nodelete",
            "nopgchange",
            "nosizechange",
            "write_fadvise_dontneed",
            "hashpspool",
            "use_gmt_hitset",
            "fast_read");

    private final Storages storages;
    private final Map<String, ObjectNode> pools = new TreeMap<>();
    private boolean installed = true;
    private int lastId;

    Ceph(Cluster cluster) {
        storages = cluster.part(Storages.class);
        add(".mgr", Json.object("application", "mgr", "pg_num", 1));
    }

    /** Makes this a cluster on which Ceph was never set up. */
    public void uninstall() {
        installed = false;
    }

    void register(Routes routes) {
        routes.get("/cluster/ceph/status").needsAny("/", READERS).returns(call -> health());
        routes.get("/nodes/{node}/ceph/status").needsAny("/", READERS).returns(call -> health());
        routes.get(PATH)
                .needsAny("/", READERS)
                .returns(call -> pools().keySet().stream().map(this::entry));
        routes.get(PATH + "/{name}/status")
                .needsAny("/", READERS)
                .takes("verbose:bool")
                .returns(this::status);
        routes.post(PATH)
                .needs("/", "Sys.Modify")
                .takes(
                        SETTINGS
                                + "add_storages:bool erasure-coding:{k!:int(2..) m!:int(1..) failure-domain device-class profile}")
                .returns(this::create);
        routes.put(PATH + "/{name}")
                .needs("/", "Sys.Modify")
                .takes(SETTINGS)
                .returns(call -> call.task("cephsetpool", call.text("name"), task -> update(call)));
        routes.delete(PATH + "/{name}")
                .needs("/", "Sys.Modify")
                .takes("force:bool remove_storages:bool remove_ecprofile:bool")
                .returns(this::delete);
    }

    private Map<String, ObjectNode> pools() {
        ApiError.failIf(!installed, "binary not installed: /usr/bin/ceph-mon");
        return pools;
    }

    private ObjectNode pool(String name) {
        return ApiError.found(
                pools().get(name), "error with 'osd pool get': mon_cmd failed - unrecognized pool '" + name + "'");
    }

    private ObjectNode health() {
        return Json.object(
                "fsid",
                "3f1c5a52-7d0e-4b6a-9c41-0e5d2b8a7c19",
                "health",
                Json.object("status", "HEALTH_OK"),
                "quorum_names",
                Cluster.NODES,
                "pgmap",
                Json.object("num_pools", pools().size()));
    }

    private ObjectNode entry(String name) {
        ObjectNode pool = pool(name);
        return pool.deepCopy()
                .retain("type", "size", "min_size", "pg_num", "pg_autoscale_mode")
                .put("bytes_used", 0)
                .put("percent_used", 0)
                .setAll(Json.object(
                        "pool",
                        pool.get("id"),
                        "pool_name",
                        name,
                        "crush_rule",
                        0,
                        "crush_rule_name",
                        pool.get("crush_rule")));
    }

    private ObjectNode status(Call call) {
        ObjectNode status = pool(call.text("name")).deepCopy().put("name", call.text("name"));
        FLAGS.forEach(flag -> status.put(flag, flag.matches("hashpspool|use_gmt_hitset")));
        status.set("pgp_num", status.get("pg_num"));
        if (call.flag("verbose")) {
            status.set("application_list", Json.of(List.of(status.get("application"))));
        }
        return status.remove(List.of("type", "application"));
    }

    private String create(Call call) {
        String name = call.text("name");
        boolean coded = call.has("erasure-coding");
        boolean withStorage = call.flag("add_storages", coded);
        if (withStorage) {
            call.need("/storage", "Datastore.Allocate");
        }
        String main = coded ? name + "-metadata" : name;
        return call.task("cephcreatepool", name, task -> {
            ObjectNode settings = settings(call);
            if (coded) {
                add(
                        name + "-data",
                        settings.deepCopy()
                                .remove(List.of("size", "min_size"))
                                .put("type", "erasure")
                                .put("crush_rule", name + "-data"));
                settings.put("pg_num", 32);
            }
            add(main, settings);
            if (withStorage) {
                ApiError.failIf(
                        storages.config().has(name),
                        "adding PVE storage for ceph pool '" + name + "' failed: storage ID '" + name
                                + "' already defined");
                storages.config()
                        .put(
                                name,
                                Json.object(
                                        "type",
                                        "rbd",
                                        "pool",
                                        main,
                                        "data-pool",
                                        coded ? name + "-data" : null,
                                        "krbd",
                                        0,
                                        "content",
                                        "images,rootdir"));
            }
        });
    }

    /** Ceph does not mind a pool being created twice. */
    private void add(String name, ObjectNode settings) {
        ObjectNode pool = pools().computeIfAbsent(
                        name, unused -> Json.object("id", ++lastId, "type", "replicated", "crush_rule", RULE));
        pool.setAll(Json.object(
                "size", 3, "min_size", 2, "pg_num", 128, "application", "rbd", "pg_autoscale_mode", "warn"));
        apply(pool, settings);
    }

    private void update(Call call) {
        ObjectNode pool = pool(call.text("name"));
        ObjectNode settings = settings(call);
        if (pool.get("type").asText().equals("erasure")) {
            settings.remove(List.of("size", "crush_rule"));
        }
        // Ceph enables a second application only when forced, which Proxmox does not do.
        JsonNode application = settings.remove("application");
        apply(pool, settings);
        ApiError.failIf(
                application != null && !application.equals(pool.get("application")), "Could not set: application");
    }

    private static ObjectNode settings(Call call) {
        ObjectNode settings = call.options("name", "add_storages", "erasure-coding");
        call.find("target_size").ifPresent(size -> {
            int power = "KMGT".indexOf(size.charAt(size.length() - 1)) + 1;
            settings.put("target_size", (long)
                    (Double.parseDouble(size.replaceFirst("[KMGT]", "")) * Math.pow(1024, power)));
        });
        return settings;
    }

    /** Zero unsets the autoscaler's hints. */
    private static void apply(ObjectNode pool, ObjectNode settings) {
        pool.setAll(settings);
        Stream.of("pg_num_min", "target_size", "target_size_ratio")
                .filter(hint -> pool.path(hint).asDouble() == 0)
                .forEach(pool::remove);
    }

    private String delete(Call call) {
        String name = call.text("name");
        if (call.flag("remove_storages")) {
            call.need("/storage", "Datastore.Allocate");
        }
        return call.task("cephdestroypool", name, task -> {
            List<String> users = storages.config().all().keySet().stream()
                    .filter(id -> uses(storages.config().get(id), name))
                    .toList();
            for (String id : users) {
                ApiError.failIf(
                        !call.flag("force")
                                && !storages.volumes(call.node(), id).isEmpty(),
                        "ceph pool '" + name + "' still in use by storage '" + id + "'");
            }
            pools.values().remove(pool(name));
            users.forEach(id -> storages.volumes(call.node(), id).forEach(storages::remove));
            if (call.flag("remove_storages")) {
                users.forEach(storages.config().all()::remove);
            }
        });
    }

    private static boolean uses(ObjectNode storage, String pool) {
        return storage.path("type").asText().equals("rbd")
                && List.of(
                                storage.path("pool").asText("rbd"),
                                storage.path("data-pool").asText())
                        .contains(pool);
    }
}
