package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.guest.Checks;
import java.util.Map;

/** Who may set or delete each key of a virtual machine. */
final class VmPermissions {
    private static final Map<String, String> PRIVILEGES = Map.of(
            "cores|cpu|cpulimit|cpuunits|numa\\d*|sockets|vcpus", "VM.Config.CPU",
            "memory|balloon|shares|allow-ksm", "VM.Config.Memory",
            "acpi|hotplug|kvm|machine|scsihw|smbios1|tablet|vga|watchdog|audio0|rng0|(serial|usb|hostpci)\\d+",
                    "VM.Config.HWType",
            "agent|autostart|bios|description|keyboard|localtime|migrate_.*|name|onboot|ostype|protection|reboot|startdate|startup|tdf|template|tags",
                    "VM.Config.Options",
            "freeze", "VM.PowerMgmt",
            "boot|bootdisk|vmstatestorage|(ide|sata|scsi|virtio|efidisk|tpmstate|unused|virtiofs)\\d+",
                    "VM.Config.Disk",
            "net\\d+", "VM.Config.Network");

    private VmPermissions() {}

    /** Checks one key, with its value in this configuration if it has one. */
    static void check(Call call, JsonNode config, String key) {
        if (call.caller().isRoot()) {
            return;
        }
        if (CloudInit.isOption(key)) {
            Checks.needOnGuest(call, "VM.Config.Cloudinit", "VM.Config.Network");
        } else if (config.path(key).asText().matches(".*(media=cdrom|cloudinit).*")
                && key.matches("(ide|sata|scsi)\\d+")) {
            Checks.needOnGuest(call, "VM.Config.CDROM");
        } else {
            Checks.needOnGuest(
                    call,
                    PRIVILEGES.entrySet().stream()
                            .filter(entry -> key.matches(entry.getKey()))
                            .findFirst()
                            .orElseThrow(() -> ApiError.failure("only root can set '" + key + "' config"))
                            .getValue());
        }
        if (config.has(key)) {
            checkValue(call, config, key);
        }
    }

    private static void checkValue(Call call, JsonNode config, String key) {
        String refusal = "only root can set '" + key + "' config for ";
        switch (VmSchema.family(key)) {
            case "startup" -> call.need("/", "Sys.Modify");
            case "rng" -> {
                if (config.get(key).asText().contains("/dev/hwrng")) {
                    call.need("/mapping/hwrng", "Mapping.Use");
                }
            }
            case "net" -> Checks.bridge(call, VmSchema.parse(VmSchema.NET, config, key));
            case "serial" -> ApiError.failIf(!config.get(key).asText().equals("socket"), refusal + "real devices");
            case "usb" -> mapped(call, "usb", VmSchema.parse(VmSchema.USB, config, key), refusal + "real devices");
            case "hostpci" -> {
                ObjectNode device = VmSchema.parse(VmSchema.HOST_PCI, config, key);
                mapped(call, "pci", device, refusal + "non-mapped devices");
                if (device.has("romfile")) {
                    throw ApiError.parameter(key, "only root@pam can set 'romfile' option");
                }
            }
            case "virtiofs" ->
                call.need(
                        "/mapping/dir/"
                                + VmSchema.parse(VmSchema.VIRTIOFS, config, key)
                                        .path("dirid")
                                        .asText(),
                        "Mapping.Use");
            default -> {}
        }
    }

    private static void mapped(Call call, String kind, JsonNode device, String refusal) {
        if (device.has("host")) {
            ApiError.failIf(!device.get("host").asText().equalsIgnoreCase("spice"), refusal);
        } else {
            ApiError.failIf(!device.has("mapping"), "either 'host' or 'mapping' must be set.");
            call.need("/mapping/" + kind + "/" + device.get("mapping").asText(), "Mapping.Use");
        }
    }
}
