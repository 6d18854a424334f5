package dev.purlin.simulator.guest;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.storage.Volume;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Moving a guest, with its local volumes, to another node. */
final class Migration {
    private final Kind kind;

    Migration(Kind kind) {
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
    }

    private String request(Call call) {
        if (Checks.target(call).equals(call.node())) {
            throw ApiError.parameter("target", "target is local node.");
        }
        Checks.rootOption(call, "force");
        Guest guest = kind.unlocked(call);
        ApiError.failIf(
                guest.running() && !call.flag("online") && !call.flag("restart"),
                kind.either(
                        "can't migrate running VM without --online",
                        "can't migrate running container without --online or --restart"));
        return kind.cluster()
                .part(Ties.class)
                .viaHa(
                        call,
                        guest,
                        "hamigrate",
                        () -> kind.lockedTask(call, kind.either("qmigrate", "vzmigrate"), task -> {
                            try {
                                migrate(call, kind.unlocked(call));
                            } catch (ApiError e) {
                                task.log("ERROR: migration aborted (duration 00:00:00): " + e.text());
                                throw ApiError.failure("migration aborted");
                            }
                        }));
    }

    private void migrate(Call call, Guest guest) {
        String target = call.text("target");
        ApiError.failIf(!kind.cluster().online(target), "Can't connect to destination address using public key");
        boolean live = guest.running() && !call.flag("restart");
        ApiError.failIf(live && kind.type().equals("lxc"), "lxc live migration is currently not implemented");
        var local = new LinkedHashMap<Drive, Volume>();
        for (Drive drive : kind.drives(guest.config())) {
            ApiError.failIf(
                    drive.isHostPath() && !drive.option("shared").equals("1"),
                    "can't migrate local disk '" + drive.volid() + "': local file/device");
            if (!drive.storage().isEmpty() && !kind.storages().isShared(drive.storage())) {
                local.put(drive, movable(call, guest, drive, live));
            }
        }
        boolean restart = guest.running() && !live;
        if (restart) {
            guest.setStatus("stopped");
        }
        guest.moveTo(target);
        local.forEach((drive, volume) -> guest.config()
                .put(
                        drive.key(),
                        drive.on(kind.disks().transfer(volume, guest, storageFor(call, drive)))
                                .print()));
        if (restart) {
            new Power(kind).start(guest);
        }
    }

    private Volume movable(Call call, Guest guest, Drive drive, boolean live) {
        String refusal = "can't migrate local disk '" + drive.volid() + "': ";
        ApiError.failIf(!drive.hasOwnVolume(), refusal + "local cdrom image");
        Volume volume = kind.disks().get(guest.node(), drive.volid());
        ApiError.failIf(
                volume.owner() != guest.vmid(), refusal + "owned by other VM (owner = VM " + volume.owner() + ")");
        ApiError.failIf(kind.disks().hasLinkedClones(volume), refusal + "referenced by linked clone(s)");
        ApiError.failIf(
                volume.name().matches("(\\d+/)?base.*/.*"), "can't migrate '" + drive.volid() + "' as it's a clone");
        ApiError.failIf(
                live && !drive.isCloudInit() && !call.flag("with-local-disks"),
                "can't live migrate attached local disks without with-local-disks option");
        kind.storages().on(call.text("target"), storageFor(call, drive));
        return volume;
    }

    /** The map holds {@code source:target} pairs and a default, where {@code 1} keeps each storage. */
    private String storageFor(Call call, Drive drive) {
        List<String> map = call.list(kind.either("targetstorage", "target-storage"));
        return Stream.concat(
                        map.stream()
                                .filter(entry -> entry.startsWith(drive.storage() + ":"))
                                .map(entry -> entry.substring(entry.indexOf(':') + 1)),
                        map.stream().filter(entry -> !entry.contains(":") && !entry.equals("1")))
                .findFirst()
                .orElse(drive.storage());
    }
}
