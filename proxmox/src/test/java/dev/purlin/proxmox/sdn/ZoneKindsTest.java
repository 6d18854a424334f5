package dev.purlin.proxmox.sdn;

import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Nested;

class ZoneKindsTest {
    abstract static class ZoneSuite extends SdnSuite {
        ZoneSuite(String kind) {
            super("proxmoxve:sdn/zone/" + kind.toLowerCase(Locale.ROOT) + ":" + kind);
        }

        Scenario zone(String name, String inputs, String stored) {
            return at(
                            SDN + "/zones/" + name,
                            "{resourceId: '%s', nodes: ['pve1', 'pve2'], mtu: 1400, ipam: 'pve', %s}"
                                    .formatted(name, inputs),
                            "{mtu: 1400, ipam: 'pve', %s}".formatted(stored),
                            "{mtu: 9000}")
                    .replacing("{resourceId: '%sb'}".formatted(name))
                    .removing("nodes", "mtu", "ipam");
        }

        Fill zone(Fill fill) {
            fill.with("{resourceId: 'z{n}', nodes: 'pve{n}', ipam: 'pve'}")
                    .named("{resourceId: 'zone', dnsZone: 'dnszone', reverseDns: 'reversedns'}");
            if (cluster.isHost()) {
                return fill.except("they need a PowerDNS server", "dns", "reverseDns", "dnsZone");
            }
            for (String server : List.of("forward", "reverse")) {
                api.post(
                        SDN + "/dns",
                        "{dns: '%s', type: 'powerdns', url: 'http://127.0.0.1', key: 'k'}".formatted(server));
            }
            return fill.with("{dns: 'forward', reverseDns: 'reverse', dnsZone: 'example.com'}");
        }
    }

    @Nested
    class Simple extends ZoneSuite {
        Simple() {
            super("Simple");
        }

        @Override
        protected Scenario scenario(String name) {
            return zone(name, "dhcp: 'dnsmasq'", "type: 'simple', dhcp: 'dnsmasq'")
                    .updating("{nodes: ['pve3'], mtu: 1500}");
        }

        @Override
        Fill filling(Fill fill) {
            return zone(fill);
        }
    }

    @Nested
    class Vlan extends ZoneSuite {
        Vlan() {
            super("Vlan");
        }

        @Override
        protected Scenario scenario(String name) {
            return zone(name, "bridge: 'vmbr0'", "type: 'vlan', bridge: 'vmbr0'")
                    .updating("{bridge: 'vmbr1'}");
        }

        @Override
        Fill filling(Fill fill) {
            return zone(fill);
        }
    }

    @Nested
    class Qinq extends ZoneSuite {
        Qinq() {
            super("Qinq");
        }

        @Override
        protected Scenario scenario(String name) {
            return zone(
                            name,
                            "bridge: 'vmbr0', serviceVlan: 20, serviceVlanProtocol: '802.1ad'",
                            "tag: 20, 'vlan-protocol': '802.1ad'")
                    .updating("{serviceVlan: 21}")
                    .removing("serviceVlanProtocol");
        }

        @Override
        Fill filling(Fill fill) {
            return zone(fill).named("{serviceVlan: 'tag', serviceVlanProtocol: 'vlan-protocol'}");
        }
    }

    @Nested
    class Vxlan extends ZoneSuite {
        Vxlan() {
            super("Vxlan");
        }

        @Override
        protected Scenario scenario(String name) {
            return zone(name, "peers: ['192.0.2.1']", "type: 'vxlan', peers: '192.0.2.1'")
                    .updating("{peers: ['192.0.2.1', '192.0.2.2']}");
        }

        @Override
        Fill filling(Fill fill) {
            return zone(fill).with("{peers: '192.0.2.{n}'}");
        }
    }

    @Nested
    class Evpn extends ZoneSuite {
        Evpn() {
            super("Evpn");
        }

        @Override
        protected Scenario scenario(String name) {
            controller();
            return zone(
                            name,
                            "controller: 'bgp', vrfVxlan: 4000, exitNodes: ['pve1'], advertiseSubnets: true, rtImport: '1:2'",
                            "'vrf-vxlan': 4000, exitnodes: 'pve1', 'advertise-subnets': 1")
                    .updating("{vrfVxlan: 4001, primaryExitNode: 'pve1', exitNodesLocalRouting: true}")
                    .removing("exitNodes", "advertiseSubnets", "rtImport");
        }

        @Override
        Fill filling(Fill fill) {
            controller();
            return zone(fill)
                    .with("{controller: 'bgp', exitNodes: 'pve{n}', primaryExitNode: 'pve1', rtImport: '65000:{n}'}")
                    .named("{exitNodes: 'exitnodes', primaryExitNode: 'exitnodes-primary',"
                            + " exitNodesLocalRouting: 'exitnodes-local-routing'}");
        }

        private void controller() {
            ensure("/controllers", "bgp", "{controller: 'bgp', type: 'evpn', asn: 65000, peers: '192.0.2.1'}");
        }
    }
}
