package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import java.util.Optional;

@Doc("An SDN zone whose vnets are isolated bridges on each node, for routed and NAT setups.")
@ImportId("<zone>")
record SimpleZone(
        @Inline Zone zone,

        @Doc("The DHCP server that answers on the zone's subnets.") @OneOf("dnsmasq")
        Optional<String> dhcp) {}
