package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;
import java.util.Set;

@Doc("An SDN zone whose vnets are VXLANs that BGP routes between.")
@ImportId("<zone>")
@Present
record EvpnZone(
        @Inline Zone zone,
        @Doc("The name of the EVPN controller.") String controller,

        @Doc("The VXLAN ID for routing between the vnets. No other zone or vnet may use it.")
        @Range(min = 1, max = 16_777_215)
        int vrfVxlan,

        @Doc("The nodes through which traffic leaves the zone.") @Present @Param("exitnodes")
        Set<String> exitNodes,

        @Doc("The exit node that takes all traffic while it is up.") @Param("exitnodes-primary")
        Optional<String> primaryExitNode,

        @Doc("Whether the exit nodes themselves can reach guests.") @Default("false") @Param("exitnodes-local-routing")
        boolean exitNodesLocalRouting,

        @Doc("Whether whole subnets are announced, so that silent guests can be reached.") @Default("false")
        boolean advertiseSubnets,

        @Doc("Whether ARP and neighbour discovery are passed on, as floating addresses need.") @Default("false")
        boolean disableArpNdSuppression,

        @Doc("The route targets to import, such as `65000:100`, with commas between them.")
        @As(Formats.RouteTargets.class)
        Optional<String> rtImport) {}
