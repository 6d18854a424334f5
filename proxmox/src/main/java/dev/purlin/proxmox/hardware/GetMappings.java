package dev.purlin.proxmox.hardware;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

@Doc("Lists the mappings of one kind, and checks them against a node's hardware.")
record GetMappings(
        @Doc("The kind of mapping.") @OneOf({"dir", "pci", "usb"})
        String type,

        @Doc("The node to check the mappings on.") Optional<String> checkNode) {

    record Result(
            @Doc("Always `hardware_mappings`.") String id,
            @Doc("The names of the mappings, sorted.") List<String> ids,
            @Doc("What is wrong on `checkNode`.") List<Finding> checks) {}

    record Finding(
            @Doc("The mapping's name.") String mappingId,
            @Doc("`warning` or `error`.") String severity,
            @Doc("What is wrong.") String message) {}

    static Result find(Proxmox proxmox, GetMappings query) {
        Section<?> section = switch (query.type()) {
            case "dir" -> DirMapping.SECTION;
            case "pci" -> PciMapping.SECTION;
            default -> UsbMapping.SECTION;
        };
        List<JsonNode> mappings = section.list(proxmox, Value.empty())
                .with("check-node", query.checkNode().filter(node -> !node.isEmpty()))
                .get()
                .valueStream()
                .sorted(Comparator.comparing(section::nameIn))
                .toList();
        return new Result(
                "hardware_mappings",
                mappings.stream().map(section::nameIn).toList(),
                mappings.stream().flatMap(GetMappings::findings).toList());
    }

    /** USB mappings have them under another name. */
    private static Stream<Finding> findings(JsonNode mapping) {
        return mapping.path(mapping.has("errors") ? "errors" : "checks")
                .valueStream()
                .map(found -> new Finding(
                        mapping.path("id").asText(),
                        found.path("severity").asText(),
                        found.path("message").asText().strip()));
    }
}
