package dev.purlin.simulator.hardware;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.util.List;
import java.util.Optional;

/** The hardware that every node has: a host bridge, a network card, a graphics card and a USB receiver. */
final class Devices {
    private static final String USB_ID = "046d:c52b";
    private static final String USB_PORT = "1-2";
    private static final List<ObjectNode> PCI = List.of(
            pci("0000:00:00.0", "060000", "8086:3e30", 0).put("vendor_name", "Intel Corporation"),
            pci("0000:00:1f.6", "020000", "8086:15bb", 5)
                    .put("vendor_name", "Intel Corporation")
                    .put("device_name", "Ethernet Connection (7) I219-LM"),
            pci("0000:01:00.0", "030000", "10de:1eb8", 1)
                    .put("vendor_name", "NVIDIA Corporation")
                    .put("device_name", "TU104GL [Tesla T4]")
                    .put("subsystem_vendor", "0x1028")
                    .put("subsystem_vendor_name", "Dell")
                    .put("subsystem_device", "0x12a2")
                    .put("subsystem_device_name", "Tesla T4")
                    .put("mdev", 1));

    private Devices() {}

    private static ObjectNode pci(String address, String kind, String id, int group) {
        return Json.object("id", address, "class", "0x" + kind, "iommugroup", group)
                .put("vendor", "0x" + id.substring(0, 4))
                .put("device", "0x" + id.substring(5));
    }

    static void register(Routes routes) {
        routes.get("/nodes/{node}/hardware/pci")
                .needsAny("/", "Sys.Audit", "Sys.Modify")
                .takes("pci-class-blacklist:string-list")
                .returns(call -> {
                    List<String> hidden =
                            Json.split(call.find("pci-class-blacklist").orElse("05;06;0b"));
                    return PCI.stream()
                            .filter(device -> hidden.stream()
                                    .noneMatch(kind ->
                                            device.path("class").asText().startsWith("0x" + kind)));
                });
    }

    /** What is wrong with one entry of a mapping. Only the addresses and the ID are compared. */
    static Optional<String> pciFault(JsonNode entry) {
        for (String given : Json.list(entry.path("path"))) {
            String address = given.contains(".") ? given : given + ".0";
            Optional<String> id = PCI.stream()
                    .filter(device -> device.path("id").asText().equals(address))
                    .map(device -> device.path("vendor").asText().substring(2) + ":"
                            + device.path("device").asText().substring(2))
                    .findFirst();
            Optional<String> fault =
                    id.isEmpty() ? Optional.of("pci device '" + address + "' not found") : mismatch(id.get(), entry);
            if (fault.isPresent()) {
                return fault;
            }
        }
        return Optional.empty();
    }

    static Optional<String> usbFault(JsonNode entry) {
        String sought = entry.path(entry.has("path") ? "path" : "id").asText();
        return List.of(USB_ID, USB_PORT).contains(sought)
                ? mismatch(USB_ID, entry)
                : Optional.of("usb device '" + sought + "' not found");
    }

    private static Optional<String> mismatch(String actual, JsonNode entry) {
        return Optional.of(entry.path("id").asText())
                .filter(id -> !id.equals(actual))
                .map(id -> "'id' does not match (" + actual + " != " + id + ")");
    }
}
