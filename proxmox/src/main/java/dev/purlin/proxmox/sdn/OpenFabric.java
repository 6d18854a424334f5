package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import java.util.Optional;

@Doc("A routed network between nodes that runs OpenFabric. Needs Proxmox VE 9.")
@ImportId("<fabric>")
record OpenFabric(
        @Doc("The fabric's name: 2 to 8 letters, digits and hyphens.")
        @Key
        @Replaces
        @As(Formats.FabricName.class)
        @Param("id")
        String resourceId,

        @Doc("The network of the nodes' IPv4 addresses. Removing it replaces the fabric.")
        @As(Formats.Cidr.class)
        @Param("ip_prefix")
        Optional<String> ipPrefix,

        @Doc("The network of the nodes' IPv6 addresses. Removing it replaces the fabric.")
        @As(Formats.Cidr.class)
        @Param("ip6_prefix")
        Optional<String> ip6Prefix,

        @Doc("The seconds between hello packets.") @Range(min = 1, max = 600) @Param("hello_interval")
        Optional<Integer> helloInterval,

        @Doc("The seconds between summaries of the link-state database.")
        @Range(min = 1, max = 600)
        @Param("csnp_interval")
        Optional<Integer> csnpInterval)
        implements Checked, Exclusive<OpenFabric> {

    static final Section<OpenFabric> SECTION = Fabrics.section(OpenFabric.class, "fabric", "fabric", "openfabric");

    @Override
    public void check(Problems problems) {
        Fabrics.checkVersions(problems, "ipPrefix", ipPrefix, "ip6Prefix", ip6Prefix);
    }

    @Override
    public boolean collidesWith(OpenFabric other) {
        return Network.overlap(ipPrefix, other.ipPrefix) || Network.overlap(ip6Prefix, other.ip6Prefix);
    }
}
