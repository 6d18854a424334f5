package dev.purlin.simulator.lxc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.backup.Archive;
import dev.purlin.simulator.backup.Backups;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.guest.Power;
import dev.purlin.simulator.guest.Snapshots;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Optional;

/**
 * Making a container from a backup, or putting one back. Every old volume goes, also those that the backup left out,
 * which come back empty.
 */
final class ContainerRestore {
    private final Containers containers;
    private final Call call;
    private final ObjectNode overrides;
    private final String failed;

    ContainerRestore(Containers containers, Call call, ObjectNode overrides) {
        this.containers = containers;
        this.call = call;
        this.overrides = overrides;
        failed = "unable to restore CT " + call.vmid();
    }

    String start() {
        Optional<Guest> old = containers.find(call).filter(guest -> call.flag("force"));
        old.ifPresent(guest -> {
            ApiError.failIf(guest.running(), "can't overwrite running container");
            Checks.unprotected(guest, failed);
        });
        Guest guest = containers.claimOrOverwrite(call);
        return call.task("vzrestore", guest.vmid(), task -> {
            guest.config().remove("lock");
            try {
                containers.locked(guest.vmid(), 10, () -> containers.disks().allOrNone(guest, () -> restore(guest)));
            } catch (ApiError e) {
                if (old.isEmpty()) {
                    containers.guests().remove(guest.vmid());
                }
                throw ApiError.failure(failed + " - " + e.text());
            }
            new Power(containers).afterCreation(call);
        });
    }

    private void restore(Guest guest) {
        Archive archive = containers.cluster().part(Backups.class).open(call.node(), call.text("ostemplate"));
        ApiError.failIf(!archive.type().equals("lxc"), "ERROR: archive contains no configuration file");
        ObjectNode config = merged(archive.config().deepCopy());
        boolean wasPrivileged = !guest.config().isEmpty() && !guest.config().has("unprivileged");
        if (!config.has("unprivileged") && !wasPrivileged) {
            call.need("/", "Sys.Modify");
        }
        // The new volumes are made while the old ones still hold their names.
        containers.drives(config).stream()
                .sorted(Comparator.comparing(drive -> !drive.key().equals("rootfs")))
                .forEach(drive -> config.put(drive.key(), containers.realise(guest, drive)));
        containers.drives(guest.config()).forEach(drive -> containers.disks().free(guest, drive.volid()));
        Snapshots.of(guest).all().clear();
        Pending.of(guest).clear();
        guest.config().removeAll().setAll(config);
        if (guest.isTemplate()) {
            containers.makeBases(guest);
        }
        archive.firewall().accept(guest);
        call.find("pool").ifPresent(guest::setPool);
    }

    /** Naming {@code rootfs} replaces all the saved mount points. Otherwise each is made anew on one storage. */
    private ObjectNode merged(ObjectNode config) {
        for (Drive drive : containers.drives(config)) {
            if (overrides.has("rootfs")) {
                config.remove(drive.key());
            } else if (drive.isHostPath()) {
                ApiError.failIf(
                        !call.caller().isRoot(),
                        "restoring '" + drive.key() + "' to bind mount is only possible for root");
            } else {
                String gibibytes = BigDecimal.valueOf(Drive.bytes(drive.option("size")))
                        .divide(BigDecimal.valueOf(1L << 30))
                        .toPlainString();
                config.put(
                        drive.key(),
                        drive.at(call.find("storage").orElse("local") + ":" + gibibytes)
                                .print());
            }
        }
        if (!call.flag("unprivileged", true)) {
            config.remove("unprivileged");
        }
        config.setAll(overrides);
        Json.keys(config).stream()
                .filter(key -> key.startsWith("net"))
                .forEach(key ->
                        config.put(key, containers.network(config.get(key).asText(), call.flag("unique"))));
        return config;
    }
}
