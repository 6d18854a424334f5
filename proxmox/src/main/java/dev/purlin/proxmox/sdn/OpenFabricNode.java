package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.IpAddress;
import java.util.Optional;

@Doc("A node's place in an OpenFabric fabric. Needs Proxmox VE 9.")
@ImportId("<fabric>/<node>")
record OpenFabricNode(
        @Inline Member member,

        @Doc("The node's address in the fabric's `ipPrefix`.") @As(IpAddress.class)
        Optional<String> ip,

        @Doc("The node's address in the fabric's `ip6Prefix`.") @As(IpAddress.class)
        Optional<String> ip6)
        implements Checked, Exclusive<OpenFabricNode> {

    static final Section<OpenFabricNode> SECTION = FabricNodes.section(OpenFabricNode.class, "openfabric");

    record Found(
            @Doc("The fabric and the node, with a slash between them.")
            String id,

            @Inline OpenFabricNode node) {}

    @Override
    public void check(Problems problems) {
        Fabrics.checkVersions(problems, "ip", ip, "ip6", ip6);
    }

    @Override
    public boolean collidesWith(OpenFabricNode other) {
        return member.sharesInterfaceWith(other.member)
                || (ip.isPresent() && ip.equals(other.ip))
                || (ip6.isPresent() && ip6.equals(other.ip6));
    }
}
