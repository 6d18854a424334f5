package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.guest.DnsName;
import java.util.Optional;
import java.util.Set;

/** What zones of every kind have. */
record Zone(
        @Doc("The zone's name: 2 to 8 letters and digits.") @Key @Replaces @As(Formats.Name.class) @Param("zone")
        String resourceId,

        @Doc("The nodes that get the zone and its vnets; all of them if empty.") @Present
        Set<String> nodes,

        @Doc("The MTU of the zone's interfaces.") @Shared @Present @Range(min = 0, max = 65535)
        Optional<Integer> mtu,

        @Doc("The IPAM that hands out addresses, such as `pve`. It cannot change while the zone has subnets.")
        Optional<String> ipam,
        // Proxmox refuses an update of dnszone that does not repeat dns.
        @Doc("The SDN DNS server that guests' names are registered with.") @Param(always = true)
        Optional<String> dns,

        @Doc("The domain that guests' names are registered in. It must exist on the server in `dns`.")
        @As(DnsName.class)
        @Param("dnszone")
        Optional<String> dnsZone,

        @Doc("The SDN DNS server for reverse records.") @Param("reversedns")
        Optional<String> reverseDns,

        @Doc("Whether the zone had edits that were not yet applied when it was last read.")
        @Output
        @Param(Param.BY_HAND)
        Optional<Boolean> pending,

        @Doc("`new` or `changed` while edits are pending, and otherwise empty.") @Output @Param(Param.BY_HAND)
        Optional<String> state)
        implements Checked {

    @Override
    public void check(Problems problems) {
        if (!dnsZone.orElse("").isEmpty() && dns.orElse("").isEmpty()) {
            problems.add("dnsZone", "needs dns, the server that holds the domain", "dns");
        }
    }
}
