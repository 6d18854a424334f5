package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.format.MacAddress;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record NetworkInterface(
        @Doc("Its name inside the container, as in `eth0`.") @Key @As(PropertyString.Part.class)
        String name,

        @Doc("The bridge that it is plugged into.") @Default("vmbr0") @As(PropertyString.Part.class) @Shared
        String bridge,

        @Doc("Whether its link is up.") @Default("true") @Param(value = "link_down", inverted = true) @Shared
        boolean enabled,

        @Doc("Applies the container's firewall rules to it.") @Default("false") @Shared
        boolean firewall,

        @Doc("Has the host configure it, for images without a DHCP client. Needs Proxmox VE 9.1.")
        @Default("false")
        @Shared
        boolean hostManaged,

        @Doc("Its MAC address; by default a random one.")
        @Computed(optional = true)
        @As(MacAddress.class)
        @Param("hwaddr")
        Optional<String> macAddress,

        @Doc("The largest packet, at most the bridge's.") @Default("0") @Range(min = 64, max = 65_535) @Shared
        int mtu,

        @Doc("The most that it may carry, in MB/s.") @Default("0") @Range(min = 0) @Param("rate") @Shared
        double rateLimit,

        @Doc("The VLAN tag.") @Default("0") @Range(min = 1, max = 4094) @Param("tag") @Shared
        int vlanId) {

    /** The keys of the known interfaces in their order, and then those of the others. */
    static List<String> keysInOrderOf(List<NetworkInterface> known, Config config) {
        List<String> names = known.stream().map(NetworkInterface::name).toList();
        return config.keys("net").stream()
                .sorted(Comparator.comparingInt(
                        key -> names.contains(nameAt(config, key)) ? names.indexOf(nameAt(config, key)) : names.size()))
                .toList();
    }

    /** An interface keeps the key that bears its name, and so its MAC address and its firewall rules. */
    static void write(
            Map<String, String> options,
            Config config,
            List<NetworkInterface> interfaces,
            List<Initialization.IpConfig> addresses) {
        List<String> names = interfaces.stream().map(NetworkInterface::name).toList();
        Iterator<String> renamed = config.keys("net").stream()
                .filter(key -> !names.contains(nameAt(config, key)))
                .iterator();
        Iterator<String> free = config.freeKeys("net");
        for (int i = 0; i < interfaces.size(); i++) {
            NetworkInterface wanted = interfaces.get(i);
            String key = config.keys("net").stream()
                    .filter(present -> nameAt(config, present).equals(wanted.name))
                    .findFirst()
                    .orElseGet(() -> renamed.hasNext() ? renamed.next() : free.next());
            PropertyString net = config.changed(key, wanted)
                    .set(
                            "hwaddr",
                            wanted.macAddress
                                    .filter(mac -> !mac.isEmpty())
                                    .or(() -> config.options(key).get("hwaddr")));
            if (wanted.enabled) {
                net.remove("link_down");
            }
            options.put(
                    key,
                    (i < addresses.size() ? addresses.get(i) : Initialization.IpConfig.NONE)
                            .write(net)
                            .toString());
        }
    }

    private static String nameAt(Config config, String key) {
        return config.options(key).get("name").orElse("");
    }
}
