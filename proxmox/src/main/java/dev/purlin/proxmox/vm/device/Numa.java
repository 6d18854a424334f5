package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One NUMA node of the guest. */
public record Numa(
        @Doc("The slot, such as `numa0`, by which it is matched.") @Key @As(Forms.NumaSlot.class)
        String device,

        @Doc("The guest's CPUs in this node, such as `0-3;8`.") @As(Forms.Ranges.class)
        String cpus,

        @Doc("The host's NUMA nodes that back it.") @As(Forms.Ranges.class)
        Optional<String> hostnodes,

        @Doc("The node's memory in MiB.") @Range(min = 64, max = 268_435_456)
        int memory,

        @Doc("How memory is taken from the host's nodes.")
        @Default("preferred")
        @OneOf({"preferred", "bind", "interleave"})
        String policy) {

    public static Set<Numa> read(Config config) {
        return config.slots("numa").stream()
                .map(slot -> read(slot, config.options(slot)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Numa read(String slot, Options node) {
        return new Numa(
                slot,
                node.text("cpus", ""),
                node.text("hostnodes"),
                node.number("memory", 0),
                node.text("policy", "preferred"));
    }

    public void write(Settings out) {
        out.device(device)
                .set("cpus", cpus)
                .set("hostnodes", hostnodes)
                .set("memory", memory)
                .set("policy", policy);
    }
}
