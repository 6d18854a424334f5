package dev.purlin.proxmox.network;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Cidr;
import dev.purlin.proxmox.format.IpAddress;
import java.util.Map;
import java.util.Optional;

/** What bridges, VLANs and bonds have in common. */
@Present
record Link(
        @Doc("The node that has the interface.") @Key @Replaces @Param(Param.BY_HAND)
        String nodeName,

        @Doc("The interface's name, such as `vmbr1`, `eno1.20` or `bond0`.")
        @Key
        @Replaces
        @AutoName
        @As(InterfaceName.class)
        @Param("iface")
        String name,
        // An update without the addresses would take them away.
        @Doc("The IPv4 address with its prefix length.") @As(Cidr.class) @Param(value = "cidr", always = true)
        Optional<String> address,

        @Doc("The IPv6 address with its prefix length.") @As(Cidr.class) @Param(value = "cidr6", always = true)
        Optional<String> address6,

        @Doc("The default IPv4 gateway; a node has one at most.") @As(IpAddress.class)
        Optional<String> gateway,

        @Doc("The default IPv6 gateway; a node has one at most.") @As(IpAddress.class)
        Optional<String> gateway6,

        @Doc("Whether the interface comes up at boot and on a reload.") @Default("true") @Param(absent = "0")
        boolean autostart,

        @Doc("The largest packet, in bytes.") @Range(min = 1280, max = 65520)
        Optional<Integer> mtu,

        @Doc("A comment, which may have several lines.")
        @As(Comment.class)
        @Param(value = "comments", via = Comment.class)
        Optional<String> comment,

        @Doc("How many seconds to wait for the node to reload its network.") @Default("100") @Range(min = 5) @Kept
        int timeoutReload)
        implements Checked {
    @Override
    public void check(Problems problems) {
        Map.of("address", address, "gateway", gateway).forEach((property, value) -> {
            if (value.orElse("").contains(":")) {
                problems.add(property, "must be IPv4; put IPv6 in " + property + "6");
            }
        });
        Map.of("address6", address6, "gateway6", gateway6).forEach((property, value) -> {
            if (isSet(value) && !value.orElse("").contains(":")) {
                problems.add(property, "must be IPv6");
            }
        });
        // Proxmox writes no stanza for a family without an address, so the gateway would be dropped.
        if (isSet(gateway6) && !isSet(address6)) {
            problems.add("gateway6", "needs address6", "address6");
        }
        if (isSet(gateway) && !isSet(address) && isSet(address6)) {
            problems.add("gateway", "needs address", "address");
        }
    }

    static boolean isSet(Optional<String> text) {
        return !text.orElse("").isEmpty();
    }

    String id() {
        return nodeName + ":" + name;
    }
}
