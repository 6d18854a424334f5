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

@Doc("A node's place in an OSPF fabric. Needs Proxmox VE 9.")
@ImportId("<fabric>/<node>")
record OspfNode(
        @Inline Member member,

        @Doc("The node's address in the fabric's `ipPrefix`.") @As(IpAddress.class)
        String ip) implements Checked, Exclusive<OspfNode> {

    static final Section<OspfNode> SECTION = FabricNodes.section(OspfNode.class, "ospf");

    record Found(
            @Doc("The fabric and the node, with a slash between them.")
            String id,

            @Inline OspfNode node) {}

    @Override
    public void check(Problems problems) {
        Network.checkVersion(problems, "ip", Optional.of(ip), 4);
    }

    @Override
    public boolean collidesWith(OspfNode other) {
        return member.sharesInterfaceWith(other.member) || ip.equals(other.ip);
    }
}
