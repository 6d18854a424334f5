package dev.purlin.proxmox.network;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;
import java.util.Set;

@Doc("A Linux bridge on a node. Each change reloads the node's network.")
@ImportId("<node>:<name>")
record Bridge(
        @Inline Link link,

        @Doc("The interfaces that the bridge joins.")
        @As(InterfaceName.class)
        @Param(value = "bridge_ports", separator = " ")
        Set<String> ports,
        // Proxmox takes even 0 for true, so false must be sent as a deletion.
        @Doc("Whether the bridge filters by VLAN.") @Shared @Present @Param("bridge_vlan_aware")
        Optional<Boolean> vlanAware,

        @Doc("The VLANs that a VLAN-aware bridge carries, such as `10 20-29`. Proxmox starts with `2-4094`.")
        @Computed
        @From("vlanAware")
        @As(VlanRanges.class)
        @Param("bridge_vids")
        Optional<String> vids)
        implements Checked {
    @Override
    public void check(Problems problems) {
        if (Link.isSet(vids) && !vlanAware.orElse(false)) {
            problems.add("vids", "has no effect unless vlanAware is true", "vlanAware");
        }
    }
}
