package dev.purlin.simulator.qemu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.guest.Checks;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The configuration keys in a request, checked and rewritten as far as that needs no guest. */
final class VmOptions {
    private VmOptions() {}

    /** The drives of a new machine need only the rights to their storages. */
    static ObjectNode of(Vms vms, Call call, boolean isNew) {
        ObjectNode options = call.options();
        options.retain(Json.keys(options).stream().filter(VmSchema.OPTIONS::has).toList());
        if (options.has("cdrom")) {
            String medium = options.remove("cdrom").asText();
            options.put("ide2", medium.contains("media=") ? medium : medium + ",media=cdrom");
        }
        for (String key : Json.keys(options)) {
            if (!isNew || !key.matches("(ide|sata|scsi|virtio|efidisk|tpmstate)\\d+")) {
                VmPermissions.check(call, options, key);
            }
            String value = options.get(key).asText();
            switch (VmSchema.family(key)) {
                case "net" -> options.put(key, network(vms, options, key, false));
                case "tags" -> options.put(key, Checks.tags(vms.cluster(), value));
                case "cpuunits" ->
                    options.put(key, Math.min(10_000, options.get(key).asInt()));
                case "vmgenid" ->
                    options.put(key, value.equals("1") ? UUID.randomUUID().toString() : value);
                case "sshkeys" ->
                    Checks.sshKeys(URLDecoder.decode(value.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
                case "machine" -> checkMachine(VmSchema.parse(VmSchema.MACHINE, options, key));
                case "cpu" -> Qemu.checkCpu(vms.cluster(), VmSchema.parse(VmSchema.CPU, options, key));
                default -> {}
            }
        }
        vms.drives(options).forEach(new VmDrives(vms, call)::check);
        return options;
    }

    /** A network device as it is stored, which is always with a MAC address. */
    static String network(Vms vms, JsonNode config, String key, boolean newMac) {
        ObjectNode device = VmSchema.parse(VmSchema.NET, config, key);
        if (newMac || !device.has("macaddr")) {
            device.put("macaddr", Checks.randomMac(vms.cluster()));
        }
        return PropertyString.print(VmSchema.NET, device);
    }

    /** Windows guests get a fixed machine version, so that an upgrade of QEMU does not change their hardware. */
    static Optional<String> pinnedMachine(JsonNode config, String ostype) {
        ObjectNode machine = VmSchema.parse(VmSchema.MACHINE, config, "machine");
        String type = machine.path("type").asText("pc");
        if (!ostype.startsWith("w") || !type.matches("pc|q35")) {
            return Optional.empty();
        }
        return Optional.of(PropertyString.print(
                VmSchema.MACHINE, machine.put("type", (type.equals("pc") ? "pc-i440fx-" : "pc-q35-") + Qemu.MACHINE)));
    }

    /** Fails as writing the file does, which has one line for each key. */
    static void checkStorable(JsonNode options, String key) {
        ApiError.failIf(
                !key.matches("description|cipassword")
                        && options.get(key).asText().matches("(?s).*[\r\n].*"),
                "unable to parse value of '" + key + "' - property contains a line feed");
        ApiError.failIf(
                key.equals("cipassword")
                        && FileText.garbled(options.get(key).asText()).length() >= 512,
                "Failed to hash password!");
    }

    static String bootOrder(List<String> devices) {
        return devices.isEmpty() ? "" : "order=" + String.join(";", devices);
    }

    private static void checkMachine(JsonNode machine) {
        ApiError.failIf(
                machine.path("viommu").asText().equals("intel")
                        && !machine.path("type").asText().contains("q35"),
                "to use Intel vIOMMU please set the machine type to q35");
        ApiError.failIf(
                machine.has("aw-bits") && !machine.has("viommu"), "cannot set aw-bits if no vIOMMU is configured");
    }
}
