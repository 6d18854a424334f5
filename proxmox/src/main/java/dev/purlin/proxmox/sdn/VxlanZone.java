package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.format.IpAddress;
import java.util.Set;

@Doc("An SDN zone whose vnets are tunnelled over UDP between fixed peers.")
@ImportId("<zone>")
record VxlanZone(
        @Inline Zone zone,

        @Doc("The addresses of all ends of the tunnels, usually one for each node.") @Required @As(IpAddress.class)
        Set<String> peers) {}
