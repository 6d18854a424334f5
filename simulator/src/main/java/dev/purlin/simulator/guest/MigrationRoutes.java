package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.util.List;
import java.util.stream.Stream;

/** Asking for a migration, and asking what stands in its way. */
final class MigrationRoutes {
    private final Kind kind;

    MigrationRoutes(Kind kind) {
        this.kind = kind;
    }

    void register(Routes routes) {
        routes.post(kind.path("/migrate"))
                .needs("/vms/{vmid}", "VM.Migrate")
                .takes("target!:pve-node online:bool bwlimit:num(0..)")
                .takes(kind.either(
                        "force:bool with-local-disks:bool with-conntrack-state:bool targetstorage",
                        "restart:bool timeout:int target-storage"))
                .returns(this::request);
        if (kind.type().equals("qemu")) {
            routes.get(kind.path("/migrate"))
                    .needs("/vms/{vmid}", "VM.Migrate")
                    .takes("target:pve-node")
                    .returns(call -> preconditions(kind.unlocked(call)));
        }
    }

    private String request(Call call) {
        String target = Checks.target(call);
        if (target.equals(call.node())) {
            throw ApiError.parameter("target", "target is local node.");
        }
        boolean force = Checks.rootOption(call, "force");
        Guest guest = kind.unlocked(call);
        ApiError.failIf(
                guest.running() && !call.flag("online") && !call.flag("restart"),
                kind.either(
                        "can't migrate running VM without --online",
                        "can't migrate running container without --online or --restart"));
        List<String> storageMap = call.list(kind.either("targetstorage", "target-storage"));
        if (guest.isVm() && storageMap.isEmpty()) {
            storagesOf(guest).forEach(storage -> kind.storages().on(target, storage));
        }
        if (kind.ties().ha().manages(guest)) {
            // HA is told the node and nothing else, so a map of storages is lost.
            return call.task("hamigrate", guest.vmid(), task -> {
                task.log("Requesting HA migration for " + guest.noun() + " " + guest.vmid() + " to node " + target);
                kind.ties().ha().migrate(guest, target);
            });
        }
        var migration = new Migration(kind, target, storageMap, call.flag("with-local-disks"), force);
        return kind.lockedTask(
                call, migration.taskType(), task -> migration.run(kind.guest(call), call.flag("restart"), task));
    }

    private ObjectNode preconditions(Guest guest) {
        LocalDevices devices = kind.localDevices(guest);
        ObjectNode obstacles = Json.object();
        List<String> others = Cluster.NODES.stream()
                .filter(node -> !node.equals(guest.node()))
                .toList();
        for (String node : others) {
            List<String> storages = storagesOf(guest)
                    .filter(storage -> !kind.storages().nodes(storage).contains(node))
                    .toList();
            List<String> mappings = devices.missingOn(kind.cluster(), node);
            obstacles.set(
                    node,
                    Json.object(
                            "unavailable_storages", storages.isEmpty() ? null : storages,
                            "unavailable-resources", mappings.isEmpty() ? null : mappings));
        }
        ObjectNode mapped = Json.object();
        devices.mapped().forEach(device -> mapped.putObject(device.key()).put("name", device.id()));
        Stream<String> local = Stream.concat(
                devices.raw().stream(),
                devices.mapped().stream()
                        .filter(device -> guest.running() || !device.kind().equals("pci"))
                        .map(LocalDevices.Mapped::key));
        return Json.object(
                "running",
                guest.running(),
                "allowed_nodes",
                others.stream().filter(node -> obstacles.get(node).isEmpty()),
                "not_allowed_nodes",
                obstacles,
                "local_disks",
                localDisks(guest),
                "local_resources",
                local,
                "mapped-resources",
                Json.keys(mapped),
                "mapped-resource-info",
                mapped,
                "has-dbus-vmstate",
                1);
    }

    private Stream<ObjectNode> localDisks(Guest guest) {
        return kind.drives(guest.config()).stream()
                .filter(drive ->
                        !drive.volid().equals("none") && !drive.option("shared").equals("1"))
                .filter(drive -> drive.storage().isEmpty() || !kind.storages().isShared(drive.storage()))
                .map(drive -> Json.object(
                        "volid",
                        drive.volid(),
                        "drivename",
                        drive.isUnused() ? null : drive.key(),
                        "size",
                        drive.options().has("size") ? Drive.bytes(drive.option("size")) : null,
                        "cdrom",
                        drive.isCd(),
                        "is_cloudinit",
                        drive.isCloudInit(),
                        "is_unused",
                        drive.isUnused(),
                        "is_attached",
                        !drive.isUnused(),
                        "is_tpmstate",
                        drive.key().equals("tpmstate0"),
                        "is_vmstate",
                        false,
                        "replicate",
                        !drive.option("replicate").equals("0"),
                        "shared",
                        false));
    }

    private Stream<String> storagesOf(Guest guest) {
        return kind.drives(guest.config()).stream()
                .filter(drive -> !drive.isUnused() && !drive.storage().isEmpty())
                .map(Drive::storage)
                .distinct()
                .sorted();
    }
}
