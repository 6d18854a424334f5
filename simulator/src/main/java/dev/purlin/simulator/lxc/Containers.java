package dev.purlin.simulator.lxc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Kind;
import dev.purlin.simulator.guest.Pending;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Containers as a kind of guest. */
final class Containers extends Kind {
    Containers(Cluster cluster) {
        super(cluster, "lxc");
    }

    @Override
    protected Optional<Schema> driveSchema(String key) {
        return Optional.ofNullable(
                switch (key.replaceFirst("\\d+$", "")) {
                    case "rootfs" -> ContainerSchema.ROOTFS;
                    case "mp" -> ContainerSchema.MOUNT_POINT;
                    case "unused" -> ContainerSchema.UNUSED;
                    default -> null;
                });
    }

    @Override
    public void applyPending(Guest guest) {
        apply(guest, key -> true);
    }

    /** Applies the pending changes to some keys. Only now does a new mount point get its volume. */
    void apply(Guest guest, Predicate<String> chosen) {
        Pending pending = Pending.of(guest);
        var errors = new TreeMap<String, String>();
        for (String key : Stream.concat(
                        pending.deletions().keySet().stream(),
                        Json.keys(pending.values()).stream().sorted())
                .filter(chosen)
                .toList()) {
            try {
                applyKey(guest, key);
            } catch (ApiError e) {
                errors.put(
                        key,
                        (guest.running() ? "unable to hotplug " + key : "unable to apply pending change " + key + " ")
                                + ": " + e.text());
            }
        }
        dropAttachedUnused(guest);
        if (!errors.isEmpty()) {
            throw ApiError.parameters(errors);
        }
    }

    private void applyKey(Guest guest, String key) {
        Pending pending = Pending.of(guest);
        boolean deleted = pending.deletions().containsKey(key);
        if (key.startsWith("mp") && !deleted) {
            pending.set(key, realise(guest, drive(key, pending.values())));
        } else if (key.startsWith("net") && !deleted) {
            pending.set(key, network(pending.values().get(key).asText(), false));
        }
        if (isDrive(key) && guest.config().has(key)) {
            Drive old = drive(key, guest.config());
            if (old.isUnused() && deleted) {
                disks().free(guest, old.volid());
            } else if (key.startsWith("mp") && old.hasOwnVolume()) {
                addUnused(guest, old.volid());
            }
        }
        if (deleted) {
            pending.commitDeletion(key);
        } else {
            pending.commit(key);
        }
    }

    /** The mount point as it is stored, with any volume that it asks for made. */
    String realise(Guest guest, Drive drive) {
        if (drive.isNew()) {
            drive.on(disks().allocateFilesystem(guest, drive.storage(), drive.newSize()));
        } else if (!drive.isHostPath()) {
            drive.on(disks().get(guest.node(), drive.volid()));
        }
        return drive.print();
    }

    /** A network interface as it is stored, which is always with a type and a MAC address. */
    String network(String text, boolean newMac) {
        ObjectNode device = PropertyString.parse(ContainerSchema.NET, text).put("type", "veth");
        if (newMac || !device.has("hwaddr")) {
            device.put("hwaddr", Checks.randomMac(cluster()));
        }
        return PropertyString.print(ContainerSchema.NET, device);
    }

    @Override
    protected void prepareStart(Guest guest) {
        ApiError.failIf(
                guest.config().path("unprivileged").asInt() == 1
                        && drives(guest.config()).stream()
                                .anyMatch(drive -> drive.option("quota").equals("1")),
                "Quotas are not supported by unprivileged containers.");
    }

    @Override
    protected ObjectNode shown(ObjectNode config) {
        Json.keys(config).stream()
                .filter(key ->
                        config.get(key).isTextual() && config.get(key).asText().isBlank())
                .forEach(config::remove);
        if (config.has("description")) {
            config.put("description", config.get("description").asText().replaceFirst("\n*\\z", "\n"));
        }
        return config;
    }
}
