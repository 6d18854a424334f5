package dev.purlin.simulator.snapshot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Feature;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Kind;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.guest.Power;
import dev.purlin.simulator.guest.Snapshots;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Taking, deleting and going back to the snapshots of one guest. */
final class History {
    private final Kind kind;
    private final Guest guest;
    private final ObjectNode config;
    private final Snapshots snapshots;

    History(Kind kind, Guest guest) {
        this.kind = kind;
        this.guest = guest;
        config = guest.config();
        snapshots = Snapshots.of(guest);
    }

    void take(String name, String description, boolean withMemory) {
        ApiError.failIf(guest.isTemplate(), "you can't take a snapshot if it's a template");
        guest.checkUnlocked();
        ApiError.failIf(snapshots.all().containsKey(name), "snapshot name '" + name + "' already used");
        ApiError.failIf(
                !Feature.SNAPSHOT.offeredForAll(kind, guest, config, false), "snapshot feature is not available");
        ObjectNode section = config.deepCopy().remove(outsideSnapshots());
        section.put("snaptime", kind.cluster().now()).put("description", description);
        if (withMemory && guest.running()) {
            section.put("vmstate", saveMemory(name).volid());
        }
        var sizes = new TreeMap<String, Long>();
        kind.attached(config)
                .forEach(drive -> sizes.put(drive.volid(), volume(drive.volid()).size()));
        snapshots.all().put(name, new Snapshots.Snapshot(section, sizes));
        config.put("parent", name);
    }

    /** A volume that only this snapshot knew of becomes an unused disk. */
    void delete(String name) {
        Snapshots.Snapshot snapshot = snapshots.get(name);
        guest.checkUnlocked();
        ApiError.failIf(guest.isTemplate(), "you can't delete a snapshot if vm is a template");
        if (snapshot.config().has("vmstate")) {
            kind.disks().free(guest, snapshot.config().get("vmstate").asText());
        }
        snapshots.all().remove(name);
        Stream.concat(Stream.of(config), snapshots.all().values().stream().map(Snapshots.Snapshot::config))
                .filter(child -> child.path("parent").asText().equals(name))
                .forEach(child -> {
                    child.remove("parent");
                    child.setAll(Json.object("parent", snapshot.config().get("parent")));
                });
        snapshot.sizes().keySet().forEach(volid -> kind.addUnused(guest, volid));
        kind.dropAttachedUnused(guest);
    }

    /** Stops the guest and drops its pending changes. Disks that were added since become unused ones. */
    void rollBack(String name) {
        ApiError.failIf(guest.isTemplate(), "you can't rollback if vm is a template");
        Snapshots.Snapshot snapshot = snapshots.get(name);
        snapshot.sizes().keySet().forEach(volid -> checkReachable(name, volid));
        guest.checkUnlocked();
        new Power(kind).stop(guest);
        snapshot.sizes()
                .forEach((volid, size) -> kind.storages().put(volume(volid).resized(size)));
        Set<String> kept =
                kind.drives(snapshot.config()).stream().map(Drive::volid).collect(Collectors.toSet());
        for (Drive drive : kind.drives(config)) {
            if (drive.isCloudInit() && !kept.contains(drive.volid())) {
                kind.disks().free(guest, drive.volid());
            } else if (drive.hasOwnVolume() && !kept.contains(drive.volid())) {
                kind.addUnused(guest, drive.volid());
            }
        }
        config.retain(outsideSnapshots());
        config.setAll(snapshot.config().deepCopy().remove(Snapshots.OWN_KEYS).<ObjectNode>without("description"));
        config.put("parent", name);
        if (!config.path("vmgenid").asText("0").equals("0")) {
            config.put("vmgenid", UUID.randomUUID().toString());
        }
        Pending.of(guest).clear();
        kind.dropAttachedUnused(guest);
        if (snapshot.config().has("vmstate")) {
            new Power(kind).start(guest);
        }
    }

    /** ZFS goes back only to a volume's newest snapshot. */
    private void checkReachable(String name, String volid) {
        boolean newer = snapshots.all().entrySet().stream()
                .dropWhile(entry -> !entry.getKey().equals(name))
                .skip(1)
                .anyMatch(entry -> entry.getValue().sizes().containsKey(volid));
        ApiError.failIf(
                kind.storages().type(volume(volid).storage()).equals("zfspool") && newer,
                "can't rollback, '" + name + "' is not most recent snapshot on '" + volid + "'");
    }

    private Volume saveMemory(String name) {
        Storages storages = kind.storages();
        String storage = config.path("vmstatestorage")
                .asText(kind.attached(config).stream()
                        .map(Drive::storage)
                        .max(Comparator.comparing(storages::isShared).thenComparing(storages::isFileBased))
                        .orElse("local"));
        storages.on(guest.node(), storage);
        String plain = "vm-" + guest.vmid() + "-state-" + name;
        String file = storages.isFileBased(storage) ? guest.vmid() + "/" + plain + ".raw" : plain;
        long size = 2 * guest.summary().path("maxmem").asLong() + (500L << 20);
        return storages.put(new Volume(guest.node(), storage, file, "images", "raw", size, guest.vmid()));
    }

    /** The keys that a snapshot neither records nor brings back. */
    private List<String> outsideSnapshots() {
        return Json.keys(config).stream()
                .filter(key -> key.matches("description|unused\\d+"))
                .toList();
    }

    private Volume volume(String volid) {
        return kind.disks().get(guest.node(), volid);
    }
}
