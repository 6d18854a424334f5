package dev.purlin.simulator.qemu;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.storage.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Giving a disk to another virtual machine on the same node. */
final class Reassignment {
    private final Vms vms;
    private final Call call;
    private final String disk;
    private final String targetDisk;
    private final int targetId;

    Reassignment(Vms vms, Call call) {
        this.vms = vms;
        this.call = call;
        disk = call.text("disk");
        targetDisk = call.find("target-disk").orElse(disk);
        targetId = (int) call.number("target-vmid", 0);
    }

    String start() {
        call.need("/vms/" + targetId, "VM.Config.Disk");
        if (targetId == call.vmid()) {
            throw ApiError.parameter("target-vmid", "must be different than source VMID to reassign disk");
        }
        call.need("/storage/" + checked().storage(), "Datastore.AllocateSpace");
        return call.task(
                "qmmove",
                call.vmid() + "-" + disk + ">" + targetId + "-" + targetDisk,
                task -> vms.locked(call.vmid(), 10, () -> vms.locked(targetId, 10, this::run)));
    }

    private Drive checked() {
        Guest source = ApiError.found(vms.guests().find(call.vmid()).orElse(null), "could not find VM " + call.vmid());
        Guest target = target();
        ApiError.failIf(
                !source.node().equals(target.node()),
                "Both VMs need to be on the same node (" + source.node() + " != " + target.node() + ")");
        source.checkUnlocked();
        target.checkUnlocked();
        ApiError.failIf(source.isTemplate() || target.isTemplate(), "Can't move disks from or to template VMs");
        ApiError.prefixed(
                "VM " + source.vmid(), () -> call.checkDigest(Pending.of(source).digest()));
        ApiError.failIf(
                !List.of("", Pending.of(target).digest()).contains(call.text("target-digest")),
                "VM " + targetId + ": detected modified configuration - file changed by other user? Try again.");
        ApiError.failIf(
                !source.config().has(disk), "Disk '" + disk + "' for VM '" + source.vmid() + "' does not exist");
        ApiError.failIf(
                target.config().has(targetDisk),
                "Target disk key '" + targetDisk + "' is already in use for VM '" + targetId + "'");
        Drive drive = vms.drive(disk, source.config());
        ApiError.failIf(drive.isCd() && !drive.isCloudInit(), "CD drive contents can't be moved to another VM");
        ApiError.failIf(drive.isHostPath(), "Volume '" + drive.volid() + "' not managed by PVE");
        ApiError.failIf(vms.isInUse(source, drive), "Can't move disk used by a snapshot to another VM");
        ApiError.failIf(
                source.running() && !drive.isUnused(),
                "Cannot move disk to another VM while the source VM is running - detach first");
        return drive;
    }

    private void run() {
        Drive drive = checked();
        Guest source = vms.guest(call);
        Guest target = target();
        Volume volume = vms.disks().reassign(vms.disks().get(source.node(), drive.volid()), target);
        var order = new ArrayList<>(
                Json.list(VmSchema.parse(VmSchema.BOOT, source.config(), "boot").path("order")));
        if (order.remove(disk)) {
            source.config().put("boot", VmOptions.bootOrder(order));
        }
        source.config().remove(disk);
        String text = targetDisk.startsWith("unused")
                ? volume.volid()
                : drive.at(volume.volid()).print();
        Pending.of(target)
                .set(
                        targetDisk,
                        vms.drive(targetDisk, Json.object(targetDisk, text))
                                .on(volume)
                                .print());
        if (target.running() && !targetDisk.startsWith("unused")) {
            new Hotplug(vms, target).apply(Set.of(targetDisk));
        } else {
            vms.apply(target, targetDisk);
        }
    }

    private Guest target() {
        return ApiError.found(vms.guests().find(targetId).orElse(null), "could not find target VM " + targetId);
    }
}
