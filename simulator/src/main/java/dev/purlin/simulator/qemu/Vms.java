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
import dev.purlin.simulator.guest.LocalDevices;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.guest.Snapshots;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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
    public Map<String, String> applyPending(Guest guest) {
        Pending pending = Pending.of(guest);
        boolean newCloudInit = drives(pending.values()).stream().anyMatch(Drive::isCloudInit);
        var errors = new TreeMap<String, String>();
        for (String key : pending.keys()) {
            try {
                apply(guest, key);
            } catch (ApiError e) {
                errors.put(key, "unable to apply pending change " + key + " : " + e.text() + "\n");
            }
        }
        dropAttachedUnused(guest);
        if (newCloudInit) {
            CloudInit.generate(this, guest);
        }
        return errors;
    }

    /** Carries out the pending change or deletion of one key. */
    void apply(Guest guest, String key) {
        if (Pending.of(guest).deletions().containsKey(key)) {
            remove(guest, key);
        } else {
            replace(guest, key);
        }
    }

    private void remove(Guest guest, String key) {
        Pending pending = Pending.of(guest);
        if (isDrive(key)) {
            detach(guest, drive(key, guest.config()), pending.deletions().getOrDefault(key, false));
        }
        pending.commitDeletion(key);
    }

    private void replace(Guest guest, String key) {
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
        if (drive.isCloudInit()) {
            disks().free(guest, drive.volid());
            CloudInit.of(guest).forget();
        } else if (drive.hasOwnVolume() && destroy) {
            ApiError.failIf(
                    Disks.owner(drive.volid()) == guest.vmid() && isInUse(guest, drive),
                    "unable to delete '" + drive.volid() + "' - volume is still in use (snapshot?)");
            disks().free(guest, drive.volid());
        } else if (drive.hasOwnVolume() && Disks.owner(drive.volid()) == guest.vmid()) {
            addUnused(guest, drive.volid());
        }
    }

    /** Whether a snapshot, or another of the machine's drives, has the drive's volume. */
    boolean isInUse(Guest guest, Drive drive) {
        return Snapshots.of(guest).hold(drive.volid())
                || attached(guest.config()).stream()
                        .anyMatch(other -> !other.key().equals(drive.key())
                                && other.volid().equals(drive.volid()));
    }

    @Override
    protected void prepareStart(Guest guest) {
        CloudInit.generate(this, guest);
        new Launch(this, guest).check();
    }

    @Override
    protected LocalDevices localDevices(Guest guest) {
        return Launch.localDevices(guest.config());
    }

    @Override
    protected ObjectNode details(Guest guest) {
        ObjectNode config = guest.config();
        boolean agent =
                VmSchema.parse(VmSchema.AGENT, config, "agent").path("enabled").asInt() == 1;
        ObjectNode details = Json.object(
                "agent", agent ? 1 : null,
                "spice", config.path("vga").asText().matches("(.*[,=])?(qxl|virtio).*") ? 1 : null);
        if (config.has("vga")) {
            details.put("clipboard", config.get("vga").asText().contains("clipboard=vnc") ? "vnc" : null);
        }
        return details;
    }

    @Override
    protected ObjectNode parsed(ObjectNode config) {
        for (String key : Json.keys(config)) {
            if (config.get(key).isTextual()) {
                reread(key, config.get(key).asText())
                        .ifPresentOrElse(text -> config.put(key, text), () -> config.remove(key));
            }
        }
        return config.has("cipassword") ? config.put("cipassword", CloudInit.MASK) : config;
    }

    /** A text as it comes back from the file. An empty one is read as a space, if its key's format takes that. */
    private static Optional<String> reread(String key, String text) {
        if (key.equals("description")) {
            return Optional.of(text.replaceFirst("(?U)\\s+\\z", ""))
                    .filter(kept -> !kept.isEmpty() && !text.equals("0"));
        } else if (!text.isBlank()) {
            return Optional.of(text.strip());
        }
        try {
            VmSchema.OPTIONS.check(Json.object(key, " "));
            return Optional.of(" ");
        } catch (ApiError e) {
            return Optional.empty();
        }
    }
}
