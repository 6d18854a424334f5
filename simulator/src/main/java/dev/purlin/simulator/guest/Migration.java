package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.storage.Volume;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moving a guest, with its local volumes, to another node. Why it fails is in the task's log, not in its status.
 *
 * @param storageMap {@code source:target} pairs and a default, where {@code 1} keeps each storage
 */
public record Migration(Kind kind, String target, List<String> storageMap, boolean withLocalDisks, boolean force) {
    public String taskType() {
        return kind.either("qmigrate", "vzmigrate");
    }

    /** A running guest moves live, unless it is to be restarted. */
    public void run(Guest guest, boolean restart, Task task) {
        boolean live = guest.running() && !restart;
        List<Volume> local;
        try {
            guest.checkUnlocked();
            ApiError.failIf(live && !guest.isVm(), "lxc live migration is currently not implemented");
            checkDevices(guest);
            ApiError.failIf(!kind.cluster().online(target), "Can't connect to destination address using public key");
            local = localVolumes(guest, live, task);
        } catch (ApiError e) {
            log(task, "ERROR: migration aborted (duration 00:00:00): " + e.text());
            throw ApiError.failure("migration aborted");
        }
        try {
            move(guest, live, local);
        } catch (ApiError e) {
            log(task, "[" + target + "] " + e.text());
            log(task, "ERROR: migration finished with problems (duration 00:00:00)");
            throw ApiError.failure("migration problems");
        }
    }

    private void move(Guest guest, boolean live, List<Volume> local) {
        boolean restarts = guest.running() && !live;
        if (live) {
            // A second machine starts on the target, and needs the same bridges and snippets there.
            var twin = new Guest(guest.vmid(), guest.type(), target);
            twin.config().setAll(guest.config());
            kind.prepareStart(twin);
        } else {
            guest.setStatus("stopped");
        }
        guest.moveTo(target);
        local.forEach(volume -> transfer(guest, volume));
        if (restarts) {
            new Power(kind).start(guest);
        }
    }

    private void checkDevices(Guest guest) {
        LocalDevices devices = kind.localDevices(guest);
        ApiError.failIf(
                !devices.raw().isEmpty() && (guest.running() || !force),
                "can't migrate VM which uses local devices: " + String.join(", ", devices.raw()));
        List<String> missing = devices.missingOn(kind.cluster(), target);
        ApiError.failIf(
                !missing.isEmpty(),
                "can't migrate to '" + target + "': missing mapped devices " + String.join(", ", missing));
        ApiError.failIf(
                guest.running() && !devices.mapped().isEmpty(),
                "can't live migrate running VM which uses following mapped devices: "
                        + devices.mapped().stream()
                                .map(device -> device.key() + ":" + device.id())
                                .collect(Collectors.joining(", ")));
    }

    private List<Volume> localVolumes(Guest guest, boolean live, Task task) {
        var local = new LinkedHashSet<Volume>();
        var faults = new TreeMap<String, String>();
        for (Drive drive : sections(guest)
                .flatMap(section -> kind.drives(section).stream())
                .toList()) {
            if (drive.isHostPath() && !drive.option("shared").equals("1")) {
                ApiError.failIf(!guest.isVm(), "cannot migrate local bind mount point '" + drive.key() + "'");
                faults.put(drive.volid(), "local file/device");
            } else if (!drive.storage().isEmpty()
                    && !drive.isNew()
                    && !kind.storages().isShared(drive.storage())) {
                kind.storages().on(target, storageFor(drive.storage()));
                try {
                    local.add(movable(guest, drive, live));
                } catch (ApiError e) {
                    faults.put(drive.volid(), e.text());
                }
            }
        }
        faults.forEach((volid, fault) ->
                log(task, "can't migrate local " + kind.either("disk", "volume") + " '" + volid + "': " + fault));
        ApiError.failIf(
                !faults.isEmpty(),
                kind.either(
                        "Problem found while scanning volumes - can't migrate VM - check log",
                        "can't migrate CT - check log"));
        Snapshots.of(guest)
                .memoryStates()
                .map(volid -> kind.disks().get(guest.node(), volid))
                .filter(volume -> !volume.node().isEmpty())
                .forEach(local::add);
        return List.copyOf(local);
    }

    private Volume movable(Guest guest, Drive drive, boolean live) {
        ApiError.failIf(!drive.hasOwnVolume(), "local cdrom image");
        Volume volume = kind.disks().get(guest.node(), drive.volid());
        ApiError.failIf(
                volume.owner() != guest.vmid(),
                kind.either("owned by other VM (owner = VM ", "owned by other guest (owner = ") + volume.owner() + ")");
        if (Snapshots.of(guest).hold(volume.volid())) {
            ApiError.failIf(live, "online storage migration not possible if non-replicated snapshot exists");
            ApiError.failIf(
                    !volume.format().equals("qcow2")
                            && !kind.storages().type(volume.storage()).matches("zfspool|btrfs"),
                    "non-migratable snapshot exists");
        }
        ApiError.failIf(kind.disks().hasLinkedClones(volume), "referenced by linked clone(s)");
        ApiError.failIf(
                volume.name().matches("(\\d+/)?base.*/.*"),
                "clone of '" + volume.name().replaceFirst("(\\d+/)?(base[^/]*).*", "$2") + "'");
        ApiError.failIf(
                live
                        && !withLocalDisks
                        && !drive.isCloudInit()
                        && !drive.isUnused()
                        && !drive.key().equals("tpmstate0"),
                "can't live migrate attached local disks without with-local-disks option");
        return volume;
    }

    /** Moves the volume, and puts its new name wherever the old one stood. */
    private void transfer(Guest guest, Volume volume) {
        String old = volume.volid();
        Volume moved = kind.disks().transfer(volume, guest, storageFor(volume.storage()));
        sections(guest).forEach(section -> {
            kind.drives(section).stream()
                    .filter(drive -> drive.volid().equals(old))
                    .forEach(drive -> section.put(drive.key(), drive.on(moved).print()));
            if (section.path("vmstate").asText().equals(old)) {
                section.put("vmstate", moved.volid());
            }
        });
        Snapshots.of(guest)
                .all()
                .values()
                .forEach(snapshot -> Optional.ofNullable(snapshot.sizes().remove(old))
                        .ifPresent(size -> snapshot.sizes().put(moved.volid(), size)));
    }

    private static Stream<ObjectNode> sections(Guest guest) {
        return Stream.concat(
                Stream.of(guest.config(), Pending.of(guest).values()),
                Snapshots.of(guest).all().values().stream().map(Snapshots.Snapshot::config));
    }

    private String storageFor(String source) {
        return Stream.concat(
                        storageMap.stream()
                                .filter(entry -> entry.startsWith(source + ":"))
                                .map(entry -> entry.substring(entry.indexOf(':') + 1)),
                        storageMap.stream().filter(entry -> !entry.contains(":") && !entry.equals("1")))
                .findFirst()
                .orElse(source);
    }

    private void log(Task task, String line) {
        String time = Instant.ofEpochSecond(kind.cluster().now()).toString();
        task.log(time.replace('T', ' ').replace('Z', ' ') + line);
    }
}
