package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.format.MacAddress;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A network card of a cloned VM, of which only what is set is managed. */
@Exact
public record NetworkOptions(
        @Doc(BRIDGE) @Shared @As(PropertyString.Part.class) Optional<String> bridge,
        @Doc(FIREWALL) @Shared Optional<Boolean> firewall,
        @Doc(DOWN) @Shared Optional<Boolean> linkDown,

        @Doc(MAC) @Computed(optional = true) @As(MacAddress.class)
        Optional<String> macAddress,

        @Doc("The emulated card; a new one is `virtio` by default.")
        @Computed(optional = true)
        @As(PropertyString.Part.class)
        Optional<String> model,

        @Doc(MTU) @Shared @Range(min = 1, max = 65_520) Optional<Integer> mtu,
        @Doc(QUEUES) @Shared @Range(min = 0, max = 64) Optional<Integer> queues,
        @Doc(RATE) @Shared @Range(min = 0) Optional<Double> rateLimit,
        @Doc(VLAN) @Shared @Range(min = 1, max = 4094) Optional<Integer> tag,

        @Doc("The VLANs that pass through tagged.") @Shared @Range(min = 1, max = 4094)
        Set<Integer> trunks) {
    static final String BRIDGE = "The bridge or virtual network that the card is plugged into.";
    static final String FIREWALL = "Puts the card behind the VM's firewall.";
    static final String DOWN = "Pulls the cable.";
    static final String MAC = "The MAC address; by default a random one.";
    static final String MTU = "The MTU of a VirtIO card; 1 takes the bridge's.";
    static final String QUEUES = "The number of packet queues.";
    static final String RATE = "The most MB a second.";
    static final String VLAN = "The VLAN of untagged packets.";

    private static final int LAST_VLAN = 4094;

    public static Map<String, NetworkOptions> read(Config config, Predicate<String> slots) {
        return config.slots("net").stream()
                .filter(slots)
                .collect(Collectors.toMap(slot -> slot, slot -> read(config.options(slot))));
    }

    private static NetworkOptions read(Options card) {
        return new NetworkOptions(
                card.text("bridge"),
                card.flag("firewall"),
                card.flag("link_down"),
                card.text("macaddr"),
                card.text("model"),
                card.number("mtu"),
                card.number("queues"),
                card.decimal("rate"),
                card.number("tag"),
                card.list("trunks").stream()
                        .flatMap(NetworkOptions::vlans)
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    private static Stream<Integer> vlans(String range) {
        String[] ends = range.split("-", -1);
        return IntStream.rangeClosed(
                        Integer.parseInt(ends[0]), Math.min(LAST_VLAN, Integer.parseInt(ends[ends.length - 1])))
                .boxed();
    }

    public void write(Settings out, String slot) {
        out.device(slot)
                .set("model", model.orElseGet(() -> out.live().options(slot).text("model", "virtio")))
                .offer("macaddr", macAddress.map(mac -> mac.toUpperCase(Locale.ROOT)))
                .set("bridge", bridge)
                .set("firewall", firewall)
                .set("link_down", linkDown)
                .set("mtu", mtu)
                .set("queues", queues)
                .set("rate", rateLimit)
                .set("tag", tag)
                .set("trunks", trunks.stream().sorted().map(String::valueOf).collect(Collectors.joining(";")));
    }
}
