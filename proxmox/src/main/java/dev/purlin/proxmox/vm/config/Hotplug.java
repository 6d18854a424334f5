package dev.purlin.proxmox.vm.config;

import dev.purlin.proxmox.client.Loose;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/** Foresees which changes Proxmox makes to a running VM at once. Afterwards Proxmox itself is asked. */
public record Hotplug(Config live) {
    /** What can be plugged into a VM that does not say. */
    public static final String USUAL = "network,disk,usb";

    private static final Set<String> ALWAYS = Set.of(
            "name",
            "description",
            "tags",
            "onboot",
            "protection",
            "startup",
            "hookscript",
            "shares",
            "cpuunits",
            "cpulimit");
    private static final Set<String> CLOUD_INIT = Set.of(
            "ciuser",
            "cipassword",
            "citype",
            "ciupgrade",
            "cicustom",
            "sshkeys",
            "nameserver",
            "searchdomain",
            "ipconfig");
    private static final Set<String> FIXED_DISK_OPTIONS =
            Set.of("aio", "discard", "iothread", "queues", "cache", "ssd");
    private static final Set<String> FIXED_CARD_OPTIONS = Set.of("model", "macaddr", "queues", "mtu");

    /** Proxmox stores such a key at once, but the guest reads it only when it boots. */
    public static boolean isCloudInit(String key) {
        return CLOUD_INIT.contains(Config.stem(key));
    }

    /** {@code value} is empty for a removal; {@code options} are those that change. */
    boolean covers(String key, Optional<String> value, Set<String> options) {
        boolean plugs = value.isEmpty() || !live.has(key);
        return switch (Config.stem(key)) {
            case "hotplug" -> !(live.text(key, "") + value.orElse("")).matches(".*(cpu|memory).*");
            case "tablet" -> allows("usb");
            case "usb" -> allows("usb") && live.text("ostype", "").matches("l26|win(8|1\\d)");
            case "vcpus" -> allows("cpu");
            case "memory" -> allows("memory");
            case "balloon" -> live.text(key, "").equals("0") == value.orElse("").equals("0");
            case "agent" -> !plugs && Set.of("fstrim_cloned_disks").containsAll(options);
            case "net" -> allows("network") || (!plugs && Collections.disjoint(options, FIXED_CARD_OPTIONS));
            case "scsi", "virtio", "ide", "sata" -> coversDrive(key, plugs, options);
            default -> ALWAYS.contains(key);
        };
    }

    private boolean coversDrive(String slot, boolean plugs, Set<String> options) {
        boolean disc = live.drive(slot)
                .filter(drive -> drive.kind() == Drive.Kind.CDROM)
                .isPresent();
        if (plugs || (options.contains("file") && !disc)) {
            return allows("disk") && slot.matches("(scsi|virtio)\\d+");
        }
        return Collections.disjoint(options, FIXED_DISK_OPTIONS);
    }

    private boolean allows(String feature) {
        String features = live.text("hotplug", "1");
        return Loose.list(features.equals("1") ? USUAL : features).contains(feature);
    }
}
