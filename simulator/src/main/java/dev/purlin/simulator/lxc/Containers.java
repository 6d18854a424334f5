package dev.purlin.simulator.lxc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.guest.Bridges;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Kind;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.guest.Snapshots;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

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
    public Map<String, String> applyPending(Guest guest) {
        return apply(guest, key -> true);
    }

    /** Applies the pending changes to some keys. Only now does a new mount point get its volume. */
    Map<String, String> apply(Guest guest, Predicate<String> chosen) {
        Pending pending = Pending.of(guest);
        var errors = new TreeMap<String, String>();
        for (String key : pending.keys().stream().filter(chosen).toList()) {
            try {
                applyKey(guest, key);
            } catch (ApiError e) {
                errors.put(
                        key,
                        (guest.running() ? "unable to hotplug " + key : "unable to apply pending change " + key + " ")
                                + ": " + e.text() + "\n");
            }
        }
        dropAttachedUnused(guest);
        return errors;
    }

    private void applyKey(Guest guest, String key) {
        Pending pending = Pending.of(guest);
        boolean deleted = pending.deletions().containsKey(key);
        if (key.startsWith("mp") && !deleted) {
            Drive drive = drive(key, pending.values());
            // Of a volume that is not there, a stopped container only warns.
            boolean dangling = !guest.running()
                    && !drive.isNew()
                    && storages().find(guest.node(), drive.volid()).isEmpty();
            pending.set(key, dangling ? drive.print() : realise(guest, drive));
        } else if (key.startsWith("net") && !deleted) {
            pending.set(key, network(pending.values().get(key).asText(), false));
            if (guest.running()) {
                bridgeMtu(guest.node(), card(pending.values(), key));
            }
        }
        if (isDrive(key) && guest.config().has(key)) {
            Drive old = drive(key, guest.config());
            if (old.isUnused() && deleted && !Snapshots.of(guest).hold(old.volid())) {
                // The entry of a volume that a snapshot holds goes without a word, and the volume stays.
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
            drive.on(disks().allocateFilesystem(guest, drive.storage(), drive.newSize() >> 20 << 20));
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

    /** Fails as writing LXC's own configuration does, which follows each update and precedes each start. */
    void checkBridges(Guest guest) {
        Json.keys(guest.config()).stream()
                .filter(key -> key.startsWith("net"))
                .sorted()
                .forEach(key -> checkMtu(guest.node(), key, card(guest.config(), key)));
    }

    void checkMtu(String node, String key, JsonNode card) {
        int most = bridgeMtu(node, card);
        ApiError.failIf(
                card.path("mtu").asInt() > most,
                key + ": MTU size '" + card.path("mtu").asInt() + "' is bigger than bridge MTU '" + most + "'");
    }

    private int bridgeMtu(String node, JsonNode card) {
        return cluster().part(Bridges.class).mtu(node, card.path("bridge").asText());
    }

    private static ObjectNode card(JsonNode config, String key) {
        return PropertyString.parse(ContainerSchema.NET, config.get(key).asText());
    }

    @Override
    protected void prepareStart(Guest guest) {
        ApiError.failIf(
                guest.config().path("unprivileged").asInt() == 1
                        && drives(guest.config()).stream()
                                .anyMatch(drive -> drive.option("quota").equals("1")),
                "Quotas are not supported by unprivileged containers.");
        checkBridges(guest);
        if (guest.config().has("hookscript")) {
            ApiError.prefixed(
                    "hookscript error for " + guest.vmid() + " on pre-start",
                    () -> Checks.hookScript(
                            cluster(),
                            guest.node(),
                            guest.config().get("hookscript").asText()));
        }
    }

    @Override
    protected ObjectNode parsed(ObjectNode config) {
        for (String key : Json.keys(config)) {
            String text = config.get(key).asText();
            if (key.equals("description")) {
                config.put(key, FileText.asComment(text));
            } else if (config.get(key).isTextual() && text.isBlank()) {
                config.put(key, " ");
            }
        }
        return config.path("description").asText().isEmpty() ? config.without("description") : config;
    }
}
