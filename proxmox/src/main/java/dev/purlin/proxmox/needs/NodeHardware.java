package dev.purlin.proxmox.needs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a node offers to its VMs. */
public record NodeHardware(Proxmox proxmox, String node) {
    private static final Pattern MACHINE = Pattern.compile("^pc-(q35|i440fx)-(\\d{1,4})\\.(\\d{1,4})");

    /** {@code type} is {@code pci}, {@code usb} or {@code dir}. */
    public Optional<Lack> lackOfMapping(Look look, String type, String name) {
        String path = "cluster/mapping/" + type;
        if (!Demands.answers(proxmox, look, node) || look.awaits(Address.of(path, name))) {
            return Optional.empty();
        }
        JsonNode all = look.once(path, () -> proxmox.at(path).get());
        List<String> here = all.valueStream()
                .filter(mapping -> Loose.items(mapping.path("map")).stream()
                        .anyMatch(entry ->
                                PropertyString.parse(entry, "").get("node").equals(Optional.of(node))))
                .map(mapping -> mapping.path("id").asText())
                .toList();
        boolean exists = all.valueStream()
                .anyMatch(mapping -> mapping.path("id").asText().equals(name));
        return Optional.of(Lack.of("names the mapping " + name + ", which "
                                + (exists ? "has no entry for " + node : "does not exist"))
                        .among(name, here))
                .filter(lack -> !here.contains(name)
                        && (exists
                                || Privilege.on(
                                                proxmox,
                                                "/mapping/" + type + "/" + name,
                                                "Mapping.Use",
                                                "Mapping.Audit",
                                                "Mapping.Modify")
                                        .isHeld(look)));
    }

    public Optional<Lack> lackOfCpu(Look look, String type) {
        if (!Demands.answers(proxmox, look, node)) {
            return Optional.empty();
        }
        List<String> models = capabilities(look, "cpu").findValuesAsText("name");
        // These are taken though they are not listed, the last ones for another architecture.
        boolean alias = type.matches("Icelake-Client.*|host|cortex-.*|neoverse-.*|a64fx");
        boolean hidden = type.startsWith("custom-")
                && !Privilege.on(proxmox, "/nodes", "Sys.Audit").isHeld(look);
        return Optional.of(Lack.of("names the CPU type " + type + ", which " + node + " does not have")
                        .among(type, models))
                .filter(lack -> !models.contains(type) && !alias && !hidden);
    }

    /** Only a version that is newer than the node's QEMU is sure to fail. */
    public Optional<Lack> lackOfMachine(Look look, String machine) {
        if (version(machine) == 0 || !Demands.answers(proxmox, look, node)) {
            return Optional.empty();
        }
        return capabilities(look, "machines").findValuesAsText("id").stream()
                .max(Comparator.comparing(NodeHardware::version))
                .filter(newest -> version(newest) < version(machine))
                .map(newest ->
                        Lack.of("names the machine " + machine + ", and the newest on " + node + " is " + newest));
    }

    private static int version(String machine) {
        Matcher parts = MACHINE.matcher(machine);
        return parts.find() ? Integer.parseInt(parts.group(2)) * 10_000 + Integer.parseInt(parts.group(3)) : 0;
    }

    private JsonNode capabilities(Look look, String subject) {
        return look.once(
                subject + " of " + node,
                () -> proxmox.at("nodes/{}/capabilities/qemu/{}", node, subject).get());
    }
}
