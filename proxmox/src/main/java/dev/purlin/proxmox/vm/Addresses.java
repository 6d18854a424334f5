package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.proxmox.format.MacAddress;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.NetworkDevice;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a {@code VmLegacy} shows of its network. With an agent the lists run in parallel, one element for each interface.
 *
 * @param declaresMacs whether the program sets {@code macAddresses}, which then stays the list of the cards' addresses
 */
record Addresses(
        @Doc(
                "The MAC address of each interface that the agent reports, or else of each card. As an input it sets those of the cards.")
        @Computed(imported = false)
        @As(MacAddress.class)
        List<String> macAddresses,

        @Doc("The IPv4 addresses of each interface that the agent reports.") @Output
        List<List<String>> ipv4Addresses,

        @Doc("The IPv6 addresses of each interface that the agent reports.") @Output
        List<List<String>> ipv6Addresses,

        @Doc("The name of each interface that the agent reports.") @Output
        List<String> networkInterfaceNames,

        @Unlisted @Output(optional = true) Optional<Boolean> declaresMacs) {

    Addresses observe(Config config, List<GuestAgent.Interface> interfaces) {
        List<String> macs = declaresMacs.isPresent() || interfaces.isEmpty()
                ? IntStream.range(0, declaresMacs.isPresent() ? macAddresses.size() : config.extent("net"))
                        .mapToObj(i -> config.options("net" + i).text("macaddr", ""))
                        .toList()
                : interfaces.stream().map(GuestAgent.Interface::mac).toList();
        return new Addresses(
                macs,
                interfaces.stream().map(GuestAgent.Interface::ipv4).toList(),
                interfaces.stream().map(GuestAgent.Interface::ipv6).toList(),
                interfaces.stream().map(GuestAgent.Interface::name).toList(),
                declaresMacs);
    }

    void write(Settings out, List<NetworkDevice> cards) {
        for (int i = 0; declaresMacs.isPresent() && i < Math.min(macAddresses.size(), cards.size()); i++) {
            if (cards.get(i).enabled()) {
                out.device("net" + i)
                        .offer("macaddr", Optional.of(macAddresses.get(i).toUpperCase(Locale.ROOT)));
            }
        }
    }

    Addresses narrowedTo(Addresses given) {
        Optional<Boolean> declared = Optional.of(true).filter(yes -> !given.macAddresses.isEmpty());
        return new Addresses(macAddresses, ipv4Addresses, ipv6Addresses, networkInterfaceNames, declared);
    }
}
