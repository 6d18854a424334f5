package dev.purlin.simulator.lxc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.guest.Snapshots;
import dev.purlin.simulator.storage.Volume;

/** Growing and moving volumes, and turning them into a template's. */
final class ContainerVolumes {
    private final Containers containers;

    ContainerVolumes(Containers containers) {
        this.containers = containers;
    }

    void register(Routes routes) {
        routes.put(containers.path("/resize"))
                .needs("/vms/{vmid}", "VM.Config.Disk")
                .takes("disk!:~rootfs|mp\\d+~ size!:~\\+?\\d+(\\.\\d+)?[KMGT]?~ digest:string(..40)")
                .returns(call -> {
                    newSize(call);
                    return containers.lockedTask(call, "resize", task -> {
                        long size = newSize(call);
                        replace(call, "disk", containers.disks().resize(volume(call, "disk"), size));
                    });
                });
        routes.post(containers.path("/move_volume"))
                .needs("/vms/{vmid}", "VM.Config.Disk")
                .needs("/storage/{storage}", "Datastore.AllocateSpace")
                .takes(
                        "volume!:~rootfs|mp\\d+~ storage!:pve-storage-id delete:bool digest:string(..40) bwlimit:num(0..)")
                .returns(call -> {
                    Volume old = volume(call, "volume");
                    ApiError.failIf(containers.guest(call).running(), "cannot move volumes of a running container");
                    ApiError.failIf(
                            call.flag("delete")
                                    && Snapshots.of(containers.guest(call)).hold(old.volid()),
                            "you can't move a volume with snapshots and delete the source");
                    return containers.lockedTask(call, "move_volume", task -> move(call, old));
                });
        // The work is a task, but its UPID is not returned.
        routes.post(containers.path("/template"))
                .needs("/vms/{vmid}", "VM.Allocate")
                .does(call -> containers.locked(call.vmid(), 10, () -> {
                    Guest guest = containers.unlocked(call);
                    Snapshots.checkNone(guest);
                    ApiError.failIf(guest.isTemplate(), "you can't convert a template to a template");
                    ApiError.failIf(guest.running(), "you can't convert a CT to template if the CT is running");
                    call.task("vztemplate", guest.vmid(), task -> convert(guest));
                }));
    }

    private long newSize(Call call) {
        Volume volume = volume(call, "disk");
        ApiError.failIf(
                volume.owner() != call.vmid(),
                "can't resize mount point owned by another container (" + volume.owner() + ")");
        call.need("/storage/" + volume.storage(), "Datastore.AllocateSpace");
        long size = Drive.bytes(call.text("size")) + (call.text("size").startsWith("+") ? volume.size() : 0);
        ApiError.failIf(size < volume.size(), "unable to shrink disk size");
        ApiError.failIf(size == volume.size(), "disk is already at specified size");
        return size;
    }

    private void move(Call call, Volume old) {
        Guest guest = containers.guest(call);
        Volume copy = containers.disks().copy(old, guest, call.text("storage"), "");
        replace(call, "volume", guest.isTemplate() ? containers.disks().makeBase(copy) : copy);
        if (call.flag("delete")) {
            containers.storages().remove(old);
        } else {
            containers.addUnused(guest, old.volid());
        }
    }

    private void convert(Guest guest) {
        for (Drive drive : containers.drives(guest.config())) {
            ApiError.failIf(
                    drive.isHostPath() || !containers.disks().canBeBase(drive.storage()),
                    "Template feature is not available for '" + drive.volid() + "'");
        }
        containers.makeBases(guest);
        guest.config().put("template", 1);
    }

    /** The volume of the mount point that a parameter names, if the call may change it now. */
    private Volume volume(Call call, String parameter) {
        Guest guest = containers.unlocked(call);
        call.checkDigest(Pending.of(guest).digest());
        Drive drive = containers.drive(call.text(parameter), guest.config());
        ApiError.failIf(drive.isHostPath(), "unable to parse volume ID '" + drive.volid() + "'");
        return containers.disks().get(guest.node(), drive.volid());
    }

    private void replace(Call call, String parameter, Volume volume) {
        ObjectNode config = containers.guest(call).config();
        config.put(
                call.text(parameter),
                containers.drive(call.text(parameter), config).on(volume).print());
    }
}
