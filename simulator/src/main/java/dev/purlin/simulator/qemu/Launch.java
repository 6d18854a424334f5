package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Bridges;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.LocalDevices;
import dev.purlin.simulator.hardware.MappedDevices;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Optional;

/** What a virtual machine needs of its node in order to start. None of it is asked for when it is configured. */
final class Launch {
    private static final String QUIT = "start failed: QEMU exited with code 1";

    private final Vms vms;
    private final Guest guest;
    private final ObjectNode config;

    Launch(Vms vms, Guest guest) {
        this.vms = vms;
        this.guest = guest;
        config = guest.config();
    }

    static LocalDevices localDevices(JsonNode config) {
        var raw = new ArrayList<String>();
        var mapped = new ArrayList<LocalDevices.Mapped>();
        for (String key : Json.keys(config).stream().sorted().toList()) {
            Optional<LocalDevices.Mapped> mapping = mapping(config, key);
            mapping.ifPresent(mapped::add);
            if (mapping.isEmpty()
                    && key.matches("(usb|hostpci|serial|parallel)\\d+|ivshmem")
                    && !config.get(key).asText().matches("socket|(?i)(.*[,=])?spice(,.*)?")) {
                raw.add(key);
            }
        }
        return new LocalDevices(raw, mapped);
    }

    static Optional<LocalDevices.Mapped> mapping(JsonNode config, String key) {
        return switch (VmSchema.family(key)) {
            case "usb" ->
                mapping(key, "usb", VmSchema.parse(VmSchema.USB, config, key).path("mapping"));
            case "hostpci" ->
                mapping(
                        key,
                        "pci",
                        VmSchema.parse(VmSchema.HOST_PCI, config, key).path("mapping"));
            case "virtiofs" ->
                mapping(
                        key,
                        "dir",
                        VmSchema.parse(VmSchema.VIRTIOFS, config, key).path("dirid"));
            default -> Optional.empty();
        };
    }

    private static Optional<LocalDevices.Mapped> mapping(String key, String kind, JsonNode id) {
        return Optional.of(new LocalDevices.Mapped(key, kind, id.asText())).filter(mapped -> !id.isMissingNode());
    }

    void check() {
        if (config.has("hookscript")) {
            try {
                Checks.hookScript(
                        vms.cluster(), guest.node(), config.get("hookscript").asText());
            } catch (ApiError e) {
                throw ApiError.failure("hookscript error for " + guest.vmid() + " on pre-start: " + e.text() + "\n");
            }
        }
        Qemu.checkMachine(
                VmSchema.parse(VmSchema.MACHINE, config, "machine").path("type").asText(), guest.node());
        localDevices(config).mapped().forEach(this::checkMapping);
        int most = config.path("sockets").asInt(1) * config.path("cores").asInt(1);
        ApiError.failIf(config.path("vcpus").asInt() > most, "qemu: maxcpus must be equal to or greater than smp");
        ApiError.failIf(
                Hotplug.features(config).contains("memory")
                        && config.path("numa").asInt() != 1,
                "NUMA needs to be enabled for memory hotplug");
        VmCreation.present(config, "net").forEach(key -> checkCard(key, VmSchema.parse(VmSchema.NET, config, key)));
        // The schema takes 60 characters, for escapes. QEMU itself refuses more than 36 on a SCSI disk.
        ApiError.failIf(
                vms.attached(config).stream()
                        .anyMatch(drive -> drive.key().startsWith("scsi")
                                && drive.option("serial")
                                                .replaceAll("%\\p{XDigit}{2}", "%")
                                                .length()
                                        > 36),
                QUIT);
    }

    void checkMapping(LocalDevices.Mapped device) {
        MappedDevices mappings = vms.cluster().part(MappedDevices.class);
        boolean absent = mappings.on(guest.node(), device.kind(), device.id()).isEmpty();
        if (device.kind().equals("dir")) {
            ApiError.failIf(!mappings.exists("dir", device.id()), "Directory ID " + device.id() + " does not exist.");
            ApiError.failIf(absent, "No directory mapping for node " + guest.node() + ".");
            return;
        }
        String kind = device.kind().toUpperCase(Locale.ROOT);
        ApiError.failIf(absent, kind + " device mapping not found for '" + device.id() + "'");
        mappings.fault(guest.node(), device.kind(), device.id()).ifPresent(fault -> {
            throw ApiError.failure((kind.equals("USB") ? "USB Mapping" : "PCI device mapping")
                    + " invalid (hardware probably changed): " + fault + "\n");
        });
    }

    /** Proxmox looks at the bridge of a virtio card itself. For another model it is QEMU's script that fails. */
    void checkCard(String key, JsonNode card) {
        if (!card.has("bridge")) {
            return;
        }
        Bridges bridges = vms.cluster().part(Bridges.class);
        String bridge = card.get("bridge").asText();
        if (!card.path("model").asText().equals("virtio")) {
            ApiError.failIf(!bridges.has(guest.node(), bridge), QUIT);
            return;
        }
        int most = bridges.mtu(guest.node(), bridge);
        int mtu = card.path("mtu").asInt(1);
        String named = "netdev " + key + ": MTU '" + mtu + "' is ";
        ApiError.failIf(mtu != 1 && mtu < 576, named + "smaller than the IP minimum MTU '576'");
        ApiError.failIf(
                mtu > most,
                named + "bigger than the bridge MTU '" + most + "' - adjust the MTU for the network device in the VM"
                        + " configuration, while ensuring that the bridge is configured as desired.");
    }
}
