package dev.purlin.simulator.qemu;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.guest.Snapshots;
import dev.purlin.simulator.storage.Volume;
import java.util.Map;

/** Growing and moving disks, and turning them into a template's. */
final class VmDisks {
    private static final String DRIVE = "(ide|sata|scsi|virtio|efidisk|tpmstate)\\d+";

    private final Vms vms;

    VmDisks(Vms vms) {
        this.vms = vms;
    }

    void register(Routes routes) {
        routes.put(vms.path("/resize"))
                .needs("/vms/{vmid}", "VM.Config.Disk")
                .takes("disk!:~" + DRIVE + "~ size!:~\\+?\\d+(\\.\\d+)?[KMGT]?~ digest:string(..40) skiplock:bool")
                .returns(call -> vms.lockedTask(call, "resize", task -> resize(call)));
        routes.post(vms.path("/move_disk"))
                .needs("/vms/{vmid}", "VM.Config.Disk")
                .takes("disk!:~" + DRIVE + "|unused\\d+~ storage:pve-storage-id format:raw|qcow2|vmdk delete:bool")
                .takes("target-vmid:pve-vmid target-disk:~" + DRIVE + "|unused\\d+~ target-digest:string(..40)")
                .takes("digest:string(..40) bwlimit:int(0..)")
                .returns(this::requestMove);
        routes.post(vms.path("/template")).needs("/vms/{vmid}", "VM.Allocate").returns(call -> {
            convertible(call);
            return vms.lockedTask(call, "qmtemplate", task -> {
                Guest guest = convertible(call);
                guest.config().put("template", 1);
                vms.makeBases(guest);
            });
        });
    }

    private void resize(Call call) {
        VmUpdate.checkDigest(call, vms.guest(call));
        Guest guest = vms.unlocked(call);
        Drive drive = named(call, guest);
        ApiError.failIf(drive.isCd(), "you can't resize a cdrom");
        Volume volume = volume(guest, drive);
        call.need("/storage/" + drive.storage(), "Datastore.AllocateSpace");
        long size = Drive.bytes(call.text("size")) + (call.text("size").startsWith("+") ? volume.size() : 0);
        ApiError.failIf(size < volume.size(), "shrinking disks is not supported");
        if (size > volume.size()) {
            guest.config()
                    .put(drive.key(), drive.on(vms.disks().resize(volume, size)).print());
        }
    }

    private String requestMove(Call call) {
        if (call.has("storage") == call.has("target-vmid")) {
            String fault = call.has("storage")
                    ? "either set 'storage' or 'target-vmid', but not both"
                    : "both 'storage' and 'target-vmid' missing, either needs to be set";
            throw ApiError.parameters(Map.of("storage", fault, "target-vmid", fault));
        } else if (call.has("target-vmid")) {
            return new Reassignment(vms, call).start();
        }
        call.need("/storage/{storage}", "Datastore.AllocateSpace");
        movable(call);
        return vms.lockedTask(call, "qmmove", task -> move(call));
    }

    private Drive movable(Call call) {
        Guest guest = vms.unlocked(call);
        call.checkDigest(Pending.of(guest).digest());
        Drive drive = named(call, guest);
        String storage = call.text("storage");
        ApiError.failIf(drive.isCd() && !drive.isCloudInit(), "you can't move a cdrom");
        String format = volume(guest, drive).format();
        ApiError.failIf(
                drive.storage().equals(storage)
                        && call.find("format").orElse(format).equals(format),
                "you can't move to the same storage with same format");
        vms.storages().on(guest.node(), storage);
        if (!vms.storages().holds(storage, "images")) {
            throw ApiError.parameter("storage", "storage '" + storage + "' does not support vm images");
        }
        ApiError.failIf(
                call.flag("delete") && vms.isInUse(guest, drive),
                "you can't move a disk with snapshots and delete the source");
        return drive;
    }

    private void move(Call call) {
        Drive drive = movable(call);
        Guest guest = vms.guest(call);
        Volume old = volume(guest, drive);
        ApiError.prefixed("storage migration failed", () -> {
            ApiError.failIf(
                    guest.running() && drive.key().equals("tpmstate0"), "cannot move TPM state while VM is running");
            Volume copy = vms.disks().copy(old, guest, call.text("storage"), call.text("format"));
            guest.config()
                    .put(
                            drive.key(),
                            drive.on(guest.isTemplate() ? vms.disks().makeBase(copy) : copy)
                                    .print());
        });
        if (call.flag("delete")) {
            // Unlike a deletion, a move does not ask who owns the volume.
            vms.storages().remove(old);
        } else {
            vms.addUnused(guest, old.volid());
        }
    }

    private Guest convertible(Call call) {
        Guest guest = vms.unlocked(call);
        Snapshots.checkNone(guest);
        ApiError.failIf(guest.isTemplate(), "you can't convert a template to a template");
        ApiError.failIf(guest.running(), "you can't convert a VM to template if VM is running");
        return guest;
    }

    private Drive named(Call call, Guest guest) {
        ApiError.failIf(!guest.config().has(call.text("disk")), "disk '" + call.text("disk") + "' does not exist");
        return vms.drive(call.text("disk"), guest.config());
    }

    private Volume volume(Guest guest, Drive drive) {
        ApiError.failIf(drive.storage().isEmpty(), "unable to parse volume ID '" + drive.volid() + "'");
        return vms.disks().get(guest.node(), drive.volid());
    }
}
