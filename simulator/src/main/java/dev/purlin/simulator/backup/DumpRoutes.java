package dev.purlin.simulator.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.guest.Disks;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The routes that make backups, and those that only backups have on a storage. */
public final class DumpRoutes {
    private static final String STORAGE = "/nodes/{node}/storage/{storage}";
    private static final String ON_STORAGE = "/storage/{storage}";
    private static final Map<String, Type> TYPES = Map.of("retention", Type.properties(Retention.FORMAT));
    private static final Schema PRUNING = Schema.of("prune-backups:retention type:qemu|lxc vmid:pve-vmid", TYPES);
    private static final Schema OPTIONS = Schema.of("""
            vmid:pve-vmid-list all:bool exclude:pve-vmid-list pool storage:pve-storage-id mode:snapshot|suspend|stop
            compress:0|1|gzip|lzo|zstd notes-template:string(..1024)>storage protected:bool>storage remove:bool
            prune-backups:retention bwlimit:int(0..) ionice:int(0..8) performance fleecing lockwait:int(0..)
            stopwait:int(0..) pigz:int zstd:int quiet:bool stdexcludes:bool exclude-path:[string] mailto
            mailnotification:always|failure notification-mode:auto|legacy-sendmail|notification-system
            pbs-change-detection-mode:legacy|data|metadata""", TYPES);

    private final Storages storages;
    private final Backups backups;
    private final Disks disks;

    private DumpRoutes(Cluster cluster) {
        storages = cluster.part(Storages.class);
        backups = cluster.part(Backups.class);
        disks = cluster.part(Disks.class);
    }

    public static void register(Routes routes, Cluster cluster) {
        var own = new DumpRoutes(cluster);
        routes.post("/nodes/{node}/vzdump").anyUser().takes(OPTIONS).returns(call -> new Dump(call).start());
        routes.get("/nodes/{node}/vzdump/defaults")
                .anyUser()
                .takes("storage:pve-storage-id")
                .returns(own::defaults);
        routes.get("/nodes/{node}/vzdump/extractconfig")
                .anyUser()
                .takes("volume!")
                .returns(own::extractConfig);
        routes.put(STORAGE + "/content/{volume...}")
                .anyUser()
                .takes("notes protected:bool")
                .does(own::update);
        routes.get(STORAGE + "/prunebackups")
                .needsAny(ON_STORAGE, "Datastore.Audit", "Datastore.AllocateSpace")
                .takes(PRUNING)
                .returns(own::previewPruning);
        routes.delete(STORAGE + "/prunebackups").anyUser().takes(PRUNING).returns(own::prune);
    }

    private ObjectNode defaults(Call call) {
        String storage = call.find("storage").orElse("local");
        call.needAny("/storage/" + storage, "Datastore.Audit", "Datastore.AllocateSpace");
        Dump.checkStorage(storages, storage);
        ObjectNode defaults = Json.object("storage", storage, "mode", "snapshot", "compress", "0")
                .put(
                        Retention.KEY,
                        storages.config().get(storage).path(Retention.KEY).asText("keep-all=1"))
                .put("mailnotification", "always")
                .put("notification-mode", "auto")
                .put("lockwait", 180)
                .put("stopwait", 10);
        Stream.of("all", "bwlimit", "pigz", "quiet", "stop").forEach(key -> defaults.put(key, 0));
        Stream.of("remove", "stdexcludes", "zstd").forEach(key -> defaults.put(key, 1));
        defaults.putObject("fleecing").put("enabled", 0);
        defaults.putObject("performance").put("max-workers", 16).put("pbs-entries-max", 1 << 20);
        return call.can("/nodes/{node}", "Sys.Audit")
                ? defaults.put("ionice", 7).put("dumpdir", Dump.folder(storages, storage))
                : defaults;
    }

    private String extractConfig(Call call) {
        String volid = call.text("volume");
        disks.checkAccess(call, volid, "backup");
        call.need("/vms/" + disks.get(call.node(), volid).owner(), "VM.Backup");
        return backups.open(call.node(), volid).text();
    }

    private void update(Call call) {
        String prefix = call.text("storage") + ":";
        String volid = call.text("volume").startsWith(prefix) ? call.text("volume") : prefix + call.text("volume");
        disks.checkAccess(call, volid);
        Volume volume = disks.get(call.node(), volid);
        call.find("notes").ifPresent(notes -> backups.setNotes(volume, notes));
        if (call.has("protected")) {
            backups.protect(call, volume, call.flag("protected"));
        }
    }

    private Stream<ObjectNode> previewPruning(Call call) {
        return retention(call).marks(candidates(call)).entrySet().stream().map(entry -> {
            Volume volume = entry.getKey();
            ObjectNode listed = backups.listed(volume);
            return Json.object(
                    "volid", volume.volid(),
                    "mark", entry.getValue(),
                    "type", listed.get("subtype"),
                    "ctime", listed.path("ctime").asLong(call.cluster().now()),
                    "vmid", volume.owner() == 0 ? null : volume.owner());
        });
    }

    private String prune(Call call) {
        if (call.has("vmid")) {
            call.need(ON_STORAGE, "Datastore.AllocateSpace");
            call.need("/vms/{vmid}", "VM.Backup");
        } else {
            call.need(ON_STORAGE, "Datastore.Allocate");
        }
        String id = call.find("vmid").map(vmid -> vmid + "@").orElse("") + call.text("storage");
        return call.task("prunebackups", id, task -> retention(call).prune(candidates(call), task));
    }

    private Retention retention(Call call) {
        String storage = call.text("storage");
        ApiError.failIf(!storages.holds(storage, "backup"), "storage '" + storage + "' does not support backups");
        JsonNode configured = storages.on(call.node(), storage).path(Retention.KEY);
        ApiError.failIf(
                !call.has(Retention.KEY) && configured.isMissingNode(),
                "no prune-backups options configured for storage '" + storage + "'");
        return new Retention(call.cluster(), call.find(Retention.KEY).orElse(configured.asText()));
    }

    private List<Volume> candidates(Call call) {
        return backups.on(call.node(), call.text("storage")).stream()
                .filter(volume -> !call.has("vmid") || volume.owner() == call.vmid())
                .filter(volume -> !call.has("type")
                        || backups.listed(volume).path("subtype").asText().equals(call.text("type")))
                .toList();
    }
}
