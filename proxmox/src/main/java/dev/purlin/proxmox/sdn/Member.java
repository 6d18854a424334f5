package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import java.util.Collections;
import java.util.Set;

/** What a node has in a fabric of any kind. */
record Member(
        @Doc("The fabric.") @Key @Replaces @As(Formats.FabricName.class) @Param("fabric_id")
        String fabricId,

        @Doc("The node.") @Key @Replaces @Param("node_id") String nodeId,

        @Doc("The node's interfaces that lead to other nodes of the fabric.")
        @Required
        @As(Formats.InterfaceName.class)
        @Param(Param.BY_HAND)
        Set<String> interfaceNames) {

    /** An interface belongs to one fabric. */
    boolean sharesInterfaceWith(Member other) {
        return nodeId.equals(other.nodeId) && !Collections.disjoint(interfaceNames, other.interfaceNames);
    }
}
