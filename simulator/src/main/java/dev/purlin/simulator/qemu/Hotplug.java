package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Bridges;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Pending;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which pending changes a running virtual machine takes at once. */
final class Hotplug {
    private static final Set<String> ALWAYS = Set.of(
            "description",
            "hookscript",
            "lock",
            "migrate_downtime",
            "migrate_speed",
            "name",
            "onboot",
            "protection",
            "shares",
            "startup",
            "tags",
            "vmstatestorage",
            "cpuunits",
            "cpulimit");
    private static final List<String> COLD_DISK_OPTIONS =
            List.of("aio", "discard", "iothread", "queues", "product", "cache", "ssd", "vendor", "ro");
    private static final List<String> COLD_NET_OPTIONS = List.of("model", "macaddr", "queues", "mtu");

    private final Vms vms;
    private final Guest guest;
    private final ObjectNode config;
    private final Pending pending;
    private final Set<String> features;

    Hotplug(Vms vms, Guest guest) {
        this.vms = vms;
        this.guest = guest;
        config = guest.config();
        pending = Pending.of(guest);
        features = features(config);
    }

    static Set<String> features(JsonNode config) {
        String listed = config.path("hotplug").asText("1");
        return Set.copyOf(Json.split(listed.equals("1") ? "network,disk,usb" : listed));
    }

    /** Applies what it can of these keys. Those that fail stay pending, and are returned with why. */
    Map<String, String> apply(Set<String> keys) {
        var errors = new TreeMap<String, String>();
        for (String key : pending.keys()) {
            try {
                if (keys.contains(key) && takes(key)) {
                    plug(key);
                    CloudInit.of(guest)
                            .record(key, config.path(key), pending.values().path(key));
                    vms.apply(guest, key);
                }
            } catch (ApiError e) {
                errors.put(key, "hotplug problem - " + e.text() + "\n");
            }
        }
        vms.dropAttachedUnused(guest);
        if (features.contains("cloudinit") || vms.drives(config).stream().noneMatch(Drive::isCloudInit)) {
            CloudInit.generate(vms, guest);
        }
        return errors;
    }

    /** Fails if the node lacks what the new value names. */
    private void plug(String key) {
        ObjectNode next = pending.values();
        var launch = new Launch(vms, guest);
        Launch.mapping(next, key).ifPresent(launch::checkMapping);
        if (!VmSchema.family(key).equals("net") || !next.has(key)) {
            return;
        }
        ObjectNode card = VmSchema.parse(VmSchema.NET, next, key);
        String bridge = card.path("bridge").asText();
        ApiError.failIf(
                card.has("bridge") && !vms.cluster().part(Bridges.class).has(guest.node(), bridge),
                config.has(key) && sameCard(key)
                        ? "interface " + bridge + " does not exist"
                        : "VM " + guest.vmid() + " qmp command 'netdev_add' failed - network script"
                                + " /usr/libexec/qemu-server/pve-bridge-hotplug failed with status 512");
        launch.checkCard(key, card);
    }

    private boolean takes(String key) {
        JsonNode next = pending.values();
        return switch (VmSchema.family(key)) {
            case "hotplug" -> !(config.path(key).asText() + next.path(key).asText()).matches(".*(cpu|memory).*");
            case "tablet" -> features.contains("usb");
            case "usb" ->
                features.contains("usb") && config.path("ostype").asText().matches("l26|win(8|10|11)");
            case "vcpus" -> features.contains("cpu");
            case "memory" -> features.contains("memory");
            case "balloon" ->
                (config.path(key).asInt(1) == 0) == (next.path(key).asInt(1) == 0);
            case "agent" -> config.has(key) && next.has(key) && agent(config).equals(agent(next));
            case "net" -> features.contains("network") || (config.has(key) && next.has(key) && sameCard(key));
            case "ide", "sata" -> takesDrive(key, false);
            case "scsi", "virtio" -> takesDrive(key, features.contains("disk"));
            default -> ALWAYS.contains(key) || CloudInit.isOption(key);
        };
    }

    private static JsonNode agent(JsonNode config) {
        ObjectNode agent = VmSchema.parse(VmSchema.AGENT, config, "agent");
        return agent.path("enabled").asInt() == 1 ? agent.without("fstrim_cloned_disks") : Json.object();
    }

    private boolean sameCard(String key) {
        ObjectNode old = VmSchema.parse(VmSchema.NET, config, key);
        ObjectNode next = VmSchema.parse(VmSchema.NET, pending.values(), key);
        return old.has("bridge")
                && next.has("bridge")
                && COLD_NET_OPTIONS.stream().allMatch(name -> old.path(name).equals(next.path(name)));
    }

    private boolean takesDrive(String key, boolean pluggable) {
        if (!config.has(key) || !pending.values().has(key)) {
            return pluggable;
        }
        Drive old = vms.drive(key, config);
        Drive next = vms.drive(key, pending.values());
        ApiError.failIf(old.isCd() != next.isCd(), "unable to change media type");
        if (!old.isCd() && old.volid().equals(next.volid())) {
            return COLD_DISK_OPTIONS.stream().allMatch(name -> old.option(name).equals(next.option(name)));
        }
        return old.isCd() || pluggable;
    }
}
