package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.backup.Archive;
import dev.purlin.simulator.backup.Backups;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.guest.Power;
import dev.purlin.simulator.guest.Snapshots;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.stream.Stream;

/** Making a virtual machine from a backup, or putting one back. A failure leaves whatever was there by then. */
final class VmRestore {
    private final Vms vms;
    private final Call call;
    private final ObjectNode overrides;
    private final String failed;

    VmRestore(Vms vms, Call call, ObjectNode overrides) {
        this.vms = vms;
        this.call = call;
        this.overrides = overrides;
        failed = "unable to restore VM " + call.vmid() + " -";
    }

    String start() {
        vms.drives(overrides).stream().findFirst().ifPresent(drive -> {
            throw ApiError.parameter(drive.key(), "option conflicts with option 'archive'");
        });
        vms.disks().checkAccess(call, call.text("archive"), "backup");
        vms.disks().get(call.node(), call.text("archive"));
        Guest guest;
        try {
            guest = vms.claimOrOverwrite(call);
        } catch (ApiError e) {
            throw ApiError.failure(failed + " " + e.text());
        }
        return call.task("qmrestore", guest.vmid(), task -> {
            guest.config().remove("lock");
            Checks.unprotected(guest, failed);
            ApiError.failIf(guest.running(), failed + " vm is running");
            vms.locked(
                    guest.vmid(),
                    1,
                    () -> restore(guest, vms.cluster().part(Backups.class).open(call.node(), call.text("archive"))));
            new Power(vms).afterCreation(call);
        });
    }

    private void restore(Guest guest, Archive archive) {
        ApiError.failIf(
                !archive.type().equals("qemu"), "ERROR: file '" + call.text("archive") + "' is no backup of a VM");
        ObjectNode config = archive.config().deepCopy();
        List<Drive> restored = vms.drives(config).stream()
                .filter(drive -> drive.isCloudInit() || archive.disks().containsKey(drive.key()))
                .toList();
        restored.forEach(drive -> checkStorage(storage(drive)));
        clear(guest, restored.stream().map(Drive::key).toList());
        vms.attached(config).stream()
                .filter(drive -> drive.option("backup").equals("0"))
                .forEach(drive -> config.remove(drive.key()));
        vms.disks()
                .allOrNone(
                        guest,
                        () -> restored.forEach(drive -> {
                            Volume saved = archive.disks().get(drive.key());
                            Volume made = saved == null
                                    ? vms.disks().allocateCloudInit(guest, storage(drive), "")
                                    : vms.disks().copy(saved, guest, storage(drive), "");
                            config.put(drive.key(), drive.on(made).print());
                        }));
        VmCreation.renewIdentity(vms, config, call.flag("unique"));
        guest.config().setAll(config.<ObjectNode>setAll(overrides));
        // Proxmox then looks for all volumes with the machine's ID, so those that were not replaced become unused.
        vms.storages().volumes().stream()
                .filter(volume ->
                        volume.owner() == guest.vmid() && volume.content().equals("images"))
                .filter(volume -> volume.node().isEmpty() || volume.node().equals(guest.node()))
                .forEach(volume -> vms.addUnused(guest, volume.volid()));
        vms.dropAttachedUnused(guest);
        if (guest.isTemplate()) {
            vms.makeBases(guest);
        }
        archive.firewall().accept(guest);
        call.find("pool").ifPresent(guest::setPool);
    }

    /** Destroys the old disks in the slots that the backup fills, and all snapshots. */
    private void clear(Guest guest, List<String> slots) {
        Stream.concat(
                        vms.drives(guest.config()).stream()
                                .filter(drive -> slots.contains(drive.key()))
                                .map(Drive::volid),
                        Snapshots.of(guest).memoryStates())
                .forEach(volid -> vms.disks().free(guest, volid));
        Snapshots.of(guest).all().clear();
        Pending.of(guest).clear();
        guest.config().removeAll();
    }

    private void checkStorage(String storage) {
        ApiError.failIf(
                !vms.storages().holds(storage, "images"),
                "Content type 'images' is not available on storage '" + storage + "'");
        call.need("/storage/" + storage, "Datastore.AllocateSpace");
    }

    private String storage(Drive drive) {
        return call.find("storage").orElse(drive.storage());
    }
}
