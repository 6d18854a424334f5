package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.client.Param;

@Doc("An SDN zone whose vnets are VLANs inside one outer VLAN.")
@ImportId("<zone>")
record QinqZone(
        @Inline Zone zone,

        @Doc("The VLAN-aware bridge that carries the outer VLAN. Each node must have it.")
        String bridge,

        @Doc("The tag of the outer VLAN.") @Range(min = 1, max = 4094) @Param("tag")
        int serviceVlan,

        @Doc("The protocol of the outer VLAN.")
        @OneOf({"802.1q", "802.1ad"})
        @Default("802.1q")
        @Present
        @Param(value = "vlan-protocol", absent = "802.1q")
        String serviceVlanProtocol) {}
