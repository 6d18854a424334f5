package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import java.util.Optional;

@Doc("A routed network between nodes that runs OSPF. Needs Proxmox VE 9.")
@ImportId("<fabric>")
record OspfFabric(
        @Doc("The fabric's name: 2 to 8 letters, digits and hyphens.")
        @Key
        @Replaces
        @As(Formats.FabricName.class)
        @Param("id")
        String resourceId,

        @Doc("The OSPF area, as a number or in dotted form. No other fabric may use it.") @As(Formats.Area.class)
        String area,

        @Doc("The network of the nodes' IPv4 addresses.") @As(Formats.Cidr.class) @Param("ip_prefix")
        String ipPrefix)
        implements Checked, Exclusive<OspfFabric> {

    static final Section<OspfFabric> SECTION = Fabrics.section(OspfFabric.class, "fabric", "fabric", "ospf");

    @Override
    public void check(Problems problems) {
        Network.checkVersion(problems, "ipPrefix", Optional.of(ipPrefix), 4);
    }

    @Override
    public boolean collidesWith(OspfFabric other) {
        return area.equals(other.area) || Network.overlap(Optional.of(ipPrefix), Optional.of(other.ipPrefix));
    }
}
