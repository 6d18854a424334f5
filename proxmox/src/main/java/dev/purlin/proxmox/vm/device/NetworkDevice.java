package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.format.MacAddress;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A network card of a {@code VmLegacy}. Its position in the list is its number. */
public record NetworkDevice(
        @Doc(NetworkOptions.BRIDGE) @Default("vmbr0") @As(PropertyString.Part.class) @Shared
        String bridge,

        @Doc(NetworkOptions.DOWN) @Default("false") @Shared boolean disconnected,

        @Doc("Whether the VM has the card; a disabled one keeps the numbers of those after it.")
        @Obsolete("Remove the card instead, unless later cards must keep their numbers.")
        @Default("true")
        boolean enabled,

        @Doc(NetworkOptions.FIREWALL) @Default("false") @Shared
        boolean firewall,

        @Doc(NetworkOptions.MAC) @Computed(optional = true) @As(MacAddress.class)
        Optional<String> macAddress,

        @Doc("The emulated card.") @Default("virtio") @As(PropertyString.Part.class) @Shared
        String model,

        @Doc(NetworkOptions.MTU) @Range(min = 1, max = 65_520) @Shared
        Optional<Integer> mtu,

        @Doc(NetworkOptions.QUEUES) @Range(min = 0, max = 64) @Shared
        Optional<Integer> queues,

        @Doc(NetworkOptions.RATE) @Range(min = 0) @Shared Optional<Double> rateLimit,

        @Doc("The VLANs that pass through tagged, joined by semicolons.") @As(Forms.Ranges.class) @Shared
        Optional<String> trunks,

        @Doc(NetworkOptions.VLAN) @Range(min = 1, max = 4094) @Shared
        Optional<Integer> vlanId) {

    public static List<NetworkDevice> read(Config config, List<NetworkDevice> known) {
        var cards = new ArrayList<NetworkDevice>();
        for (int i = 0; i < config.extent("net") || (i < known.size() && !known.get(i).enabled); i++) {
            Optional<NetworkDevice> disabled =
                    known.stream().skip(i).findFirst().filter(card -> !card.enabled);
            cards.add(config.device("net" + i)
                    .map(NetworkDevice::read)
                    .orElseGet(() -> Records.with(Defaults.or(disabled, NetworkDevice.class), "enabled", false)));
        }
        return cards;
    }

    private static NetworkDevice read(Options card) {
        return new NetworkDevice(
                card.text("bridge", ""),
                card.flag("link_down", false),
                true,
                card.flag("firewall", false),
                card.text("macaddr"),
                card.text("model", ""),
                card.number("mtu"),
                card.number("queues"),
                card.decimal("rate"),
                card.text("trunks"),
                card.number("tag"));
    }

    public void write(Settings out, int position) {
        if (enabled) {
            out.device("net" + position)
                    .set("model", model)
                    .offer("macaddr", macAddress.map(mac -> mac.toUpperCase(Locale.ROOT)))
                    .set("bridge", bridge)
                    .set("link_down", disconnected, false)
                    .set("firewall", firewall, false)
                    .set("mtu", mtu, 0)
                    .set("queues", queues, 0)
                    .set("rate", rateLimit, 0)
                    .set("trunks", trunks)
                    .set("tag", vlanId, 0);
        }
    }
}
