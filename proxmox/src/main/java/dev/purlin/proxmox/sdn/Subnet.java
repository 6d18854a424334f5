package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.IpAddress;
import dev.purlin.proxmox.guest.DnsName;
import java.math.BigInteger;
import java.util.Optional;

@Doc("A range of addresses in a vnet.")
@ImportId({"<vnet>/<zone>-<network>-<prefix length>", "<vnet>/<cidr>"})
record Subnet(
        @Doc("The vnet.") @Key @Replaces @As(Formats.Name.class)
        String vnet,

        @Doc("The network, such as `10.0.0.0/24`.")
        @Key
        @Replaces
        @As(Formats.Cidr.class)
        @Param(value = "subnet", reply = "cidr")
        String cidr,

        @Doc("The gateway's address. In simple and EVPN zones the nodes take it.") @As(IpAddress.class)
        Optional<String> gateway,

        @Doc("Whether traffic that leaves the subnet gets the node's address.")
        Optional<Boolean> snat,

        @Doc("What goes between a guest's name and the zone's domain.") @As(DnsName.class) @Param("dnszoneprefix")
        Optional<String> dnsZonePrefix,

        @Doc("The DNS server that DHCP announces.") @As(IpAddress.class)
        Optional<String> dhcpDnsServer,

        @Doc("The addresses that DHCP hands out. If the subnet has several ranges, this is the first.")
        Optional<DhcpRange> dhcpRange)
        implements Checked, Exclusive<Subnet> {

    record DhcpRange(
            @Doc("The first address.") @As(IpAddress.class) String startAddress,
            @Doc("The last address.") @As(IpAddress.class) String endAddress) {}

    @Override
    public void check(Problems problems) {
        Network.of(cidr).ifPresent(network -> {
            // A single IPv4 address is a point-to-point link, whose gateway lies outside it.
            if (!network.isIpv4() || network.hostBits() > 0) {
                inside(network, "gateway", gateway, problems);
            }
            Optional<BigInteger> start =
                    inside(network, "dhcpRange.startAddress", dhcpRange.map(DhcpRange::startAddress), problems);
            Optional<BigInteger> end =
                    inside(network, "dhcpRange.endAddress", dhcpRange.map(DhcpRange::endAddress), problems);
            if (start.isPresent() && end.isPresent() && start.get().compareTo(end.get()) > 0) {
                problems.add("dhcpRange.endAddress", "must not come before startAddress");
            }
        });
    }

    private static Optional<BigInteger> inside(Network network, String path, Optional<String> text, Problems problems) {
        Optional<Network> address = text.flatMap(Network::ofAddress);
        if (address.isPresent() && !network.contains(address.get())) {
            problems.add(path, "must lie inside cidr");
            return Optional.empty();
        }
        return address.map(Network::first);
    }

    /** A zone holds each network once, whichever vnet it is in. */
    @Override
    public boolean collidesWith(Subnet other) {
        return Network.overlap(Optional.of(cidr), Optional.of(other.cidr));
    }
}
