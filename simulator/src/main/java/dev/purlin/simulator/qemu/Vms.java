package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.guest.Disks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Kind;
import dev.purlin.simulator.guest.Pending;
import java.util.Map;
import java.util.Optional;

/** Virtual machines as a kind of guest. */
final class Vms extends Kind {
    Vms(Cluster cluster) {
        super(cluster, "qemu");
    }

    @Override
    protected Optional<Schema> driveSchema(String key) {
        return Optional.ofNullable(VmSchema.DRIVES.get(VmSchema.family(key)))
                .filter(schema -> VmSchema.OPTIONS.has(key));
    }

    @Override
    public void applyPending(Guest guest) {
        Pending pending = Pending.of(guest);
        boolean newCloudInit = drives(pending.values()).stream().anyMatch(Drive::isCloudInit);
        Map.copyOf(pending.deletions()).keySet().stream().sorted().forEach(key -> remove(guest, key));
        Json.keys(pending.values()).forEach(key -> replace(guest, key));
        dropAttachedUnused(guest);
        if (newCloudInit) {
            CloudInit.generate(this, guest);
        }
    }

    /** Carries out a pending deletion. */
    void remove(Guest guest, String key) {
        Pending pending = Pending.of(guest);
        if (isDrive(key)) {
            detach(guest, drive(key, guest.config()), pending.deletions().getOrDefault(key, false));
        }
        pending.commitDeletion(key);
    }

    /** Carries out a pending change. */
    void replace(Guest guest, String key) {
        Pending pending = Pending.of(guest);
        if (isDrive(key) && guest.config().has(key)) {
            Drive old = drive(key, guest.config());
            if (!old.volid().equals(drive(key, pending.values()).volid())) {
                detach(guest, old, false);
            }
        }
        pending.commit(key);
    }

    /** A volume of the guest's own is kept as an unused disk, unless it is a cloud-init drive or is to be destroyed. */
    void detach(Guest guest, Drive drive, boolean destroy) {
        if (drive.hasOwnVolume() && (destroy || drive.isCloudInit())) {
            disks().free(guest, drive.volid());
        } else if (drive.hasOwnVolume() && Disks.owner(drive.volid()) == guest.vmid()) {
            addUnused(guest, drive.volid());
        }
    }

    @Override
    protected void prepareStart(Guest guest) {
        ObjectNode config = guest.config();
        int most = config.path("sockets").asInt(1) * config.path("cores").asInt(1);
        ApiError.failIf(config.path("vcpus").asInt() > most, "qemu: maxcpus must be equal to or greater than smp");
        ApiError.failIf(
                Hotplug.features(config).contains("memory")
                        && config.path("numa").asInt() != 1,
                "NUMA needs to be enabled for memory hotplug");
        CloudInit.generate(this, guest);
    }

    @Override
    protected ObjectNode shown(ObjectNode config) {
        // The file has no way to hold an empty value.
        Json.keys(config).stream()
                .filter(key -> config.get(key).asText().isBlank())
                .forEach(config::remove);
        if (config.has("description")) {
            config.put("description", config.get("description").asText().stripTrailing());
        }
        return config.has("cipassword") ? config.put("cipassword", CloudInit.MASK) : config;
    }
}
