package dev.purlin.proxmox.sdn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class FabricKindsTest {
    private static final String OPENFABRIC = "proxmoxve:sdn/fabric/openfabric:Openfabric";
    private static final String OSPF_NODE = "proxmoxve:sdn/fabric/node/ospf:Ospf";

    @Test
    void saysThatFabricsNeedVersion9() {
        try (var cluster = new Cluster(Simulator.startVersion8())) {
            Plugin plugin = cluster.plugin();

            assertThatThrownBy(
                            () -> plugin.resource(OPENFABRIC).preview("{resourceId: 'core', ipPrefix: '10.0.0.0/24'}"))
                    .hasMessageContaining("need Proxmox VE 9");
            assertThatThrownBy(() -> plugin.invoke("proxmoxve:sdn/fabric/getOspf:getOspf", "{id: 'core'}"))
                    .hasMessageContaining("needs Proxmox VE 9");
            assertThat(plugin.list(OPENFABRIC)).isEmpty();
            assertThat(plugin.list(OSPF_NODE)).isEmpty();
        }
    }

    abstract static class FabricSuite extends SdnSuite {
        FabricSuite(String token) {
            super(token);
            cluster.needs("SDN fabrics", () -> api.get(SDN + "/fabrics/fabric").isArray());
        }
    }

    @Nested
    class Open extends FabricSuite {
        Open() {
            super(OPENFABRIC);
        }

        @Override
        protected Scenario scenario(String name) {
            return at(
                            SDN + "/fabrics/fabric/" + name,
                            ("{resourceId: '%s', ipPrefix: '10.0.0.0/24', ip6Prefix: 'fd00::/64', helloInterval: 2,"
                                            + " csnpInterval: 5}")
                                    .formatted(name),
                            "{protocol: 'openfabric', ip_prefix: '10.0.0.0/24', hello_interval: 2}",
                            "{protocol: 'openfabric', hello_interval: 9}")
                    .updating("{ipPrefix: '10.0.0.0/16', csnpInterval: 6}")
                    .removing("helloInterval", "csnpInterval")
                    .replacing("{ip6Prefix: null}");
        }

        @Override
        Fill filling(Fill fill) {
            return fill.with("{resourceId: 'f{n}', ipPrefix: '10.0.0.0/24', ip6Prefix: 'fd00::/64'}")
                    .named("{resourceId: 'id', ipPrefix: 'ip_prefix', ip6Prefix: 'ip6_prefix',"
                            + " helloInterval: 'hello_interval', csnpInterval: 'csnp_interval'}");
        }

        @Test
        void needsAPrefixOfTheRightVersion() {
            Managed fabric = start().resource(OPENFABRIC);

            assertThat(fabric.problems("{resourceId: 'core'}"))
                    .singleElement()
                    .asString()
                    .contains("ipPrefix is missing");
            assertThat(fabric.problems("{resourceId: 'core', ipPrefix: 'fd00::/64'}"))
                    .singleElement()
                    .asString()
                    .contains("ipPrefix must be IPv4");
        }
    }

    @Nested
    class Ospf extends FabricSuite {
        Ospf() {
            super("proxmoxve:sdn/fabric/ospf:Ospf");
        }

        @Override
        protected Scenario scenario(String name) {
            return at(
                            SDN + "/fabrics/fabric/" + name,
                            "{resourceId: '%s', area: '0', ipPrefix: '10.0.0.0/24'}".formatted(name),
                            "{protocol: 'ospf', area: '0', ip_prefix: '10.0.0.0/24'}",
                            "{protocol: 'ospf', area: '7'}")
                    .updating("{area: '0.0.0.1'}")
                    .replacing("{resourceId: '%sb'}".formatted(name))
                    .without(Scenario.Part.REMOVAL, "every input is required")
                    .apart("{area: '1'}", "{ipPrefix: '10.0.0.0/16'}");
        }

        @Override
        Fill filling(Fill fill) {
            return fill.with("{resourceId: 'f{n}', area: '0.0.0.{n}', ipPrefix: '10.0.0.0/24'}")
                    .named("{resourceId: 'id', ipPrefix: 'ip_prefix'}");
        }
    }

    abstract static class NodeSuite extends FabricSuite {
        static final String PATH = SDN + "/fabrics/node/core/pve1";

        private final String protocol;
        private final String fabric;

        NodeSuite(String token, String protocol, String fabric) {
            super(token);
            this.protocol = protocol;
            this.fabric = fabric;
        }

        @BeforeEach
        void createFabric() {
            api.post(
                    SDN + "/fabrics/fabric",
                    "{id: 'core', protocol: '%s', ip_prefix: '10.0.0.0/24', %s}".formatted(protocol, fabric));
        }

        Scenario node(String inputs) {
            return at(
                            PATH,
                            "{fabricId: 'core', nodeId: 'pve1', ip: '10.0.0.1', interfaceNames: ['ens19'], %s}"
                                    .formatted(inputs),
                            "{protocol: '%s', ip: '10.0.0.1'}".formatted(protocol),
                            "{protocol: '%s', interfaces: 'name=ens30'}".formatted(protocol))
                    .updating("{ip: '10.0.0.2', interfaceNames: ['ens19', 'ens20']}")
                    .replacing("{nodeId: 'pve2'}")
                    .without(Scenario.Part.REMOVAL, "a node needs an address in each prefix of its fabric");
        }

        @Override
        String arguments(Managed node) {
            return "{fabricId: 'core', nodeId: 'pve1'}";
        }

        @Override
        Fill filling(Fill fill) {
            return fill.with(
                            "{fabricId: 'core', nodeId: 'pve1', ip: '10.0.0.1', ip6: 'fd00::1', interfaceNames: 'ens{n}'}")
                    .named("{nodeId: 'node_id', interfaceNames: 'interfaces'}")
                    .sentAs("interfaceNames", name -> "name=" + name)
                    .unsent("it is in the path", "fabricId");
        }
    }

    @Nested
    class OpenNode extends NodeSuite {
        OpenNode() {
            super("proxmoxve:sdn/fabric/node/openfabric:Openfabric", "openfabric", "ip6_prefix: 'fd00::/64'");
        }

        @Override
        protected Scenario scenario(String name) {
            return node("ip6: 'fd00::1'");
        }
    }

    @Nested
    class NodeOfOspf extends NodeSuite {
        NodeOfOspf() {
            super(OSPF_NODE, "ospf", "area: '0'");
        }

        @Override
        protected Scenario scenario(String name) {
            return node("");
        }

        @Test
        void keepsWhatElseIsSetOnAnInterface() {
            String inputs = "{fabricId: 'core', nodeId: 'pve1', ip: '10.0.0.1', interfaceNames: [%s]}";
            Managed node = start().create(OSPF_NODE, inputs.formatted("'ens19'"));
            api.put(PATH, "{protocol: 'ospf', interfaces: 'name=ens19,ip=172.16.0.1/31'}");

            node.up(inputs.formatted("'ens19', 'ens20'"));
            assertThat(Loose.list(api.get(PATH).path("interfaces")))
                    .containsExactlyInAnyOrder("name=ens19,ip=172.16.0.1/31", "name=ens20");

            node.up(inputs.formatted(""));
            assertThat(api.get(PATH).path("interfaces")).isEmpty();
        }
    }
}
