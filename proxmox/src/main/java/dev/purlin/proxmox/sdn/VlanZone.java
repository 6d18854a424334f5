package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;

@Doc("An SDN zone whose vnets are VLANs on an existing bridge.")
@ImportId("<zone>")
record VlanZone(
        @Inline Zone zone,

        @Doc("The bridge that carries the VLANs. Each node must have it.")
        String bridge) {}
