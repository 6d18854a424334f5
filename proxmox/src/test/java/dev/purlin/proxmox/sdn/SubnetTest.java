package dev.purlin.proxmox.sdn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SubnetTest extends SdnSuite {
    private static final String TOKEN = "proxmoxve:sdn/subnet:Subnet";
    private static final String PATH = SDN + "/vnets/web/subnets/lab-10.0.0.0-24";
    private static final String RANGE =
            "{vnet: 'web', cidr: '10.0.0.0/24', dhcpRange: {startAddress: '10.0.0.%d', endAddress: '10.0.0.%d'}}";

    SubnetTest() {
        super(TOKEN);
    }

    @BeforeEach
    void createVnets() {
        ensure("/zones", "lab", "{zone: 'lab', type: 'simple'}");
        ensure("/vnets", "web", "{vnet: 'web', zone: 'lab'}");
        ensure("/vnets", "db", "{vnet: 'db', zone: 'lab'}");
    }

    @Override
    protected Scenario scenario(String name) {
        return at(
                        PATH,
                        "{vnet: 'web', cidr: '10.0.0.0/24', gateway: '10.0.0.1', snat: true,"
                                + " dhcpRange: {startAddress: '10.0.0.10', endAddress: '10.0.0.20'}}",
                        "{gateway: '10.0.0.1', snat: 1}",
                        "{gateway: '10.0.0.2'}")
                .updating("{dnsZonePrefix: 'web', dhcpRange: {startAddress: '10.0.0.10', endAddress: '10.0.0.30'}}")
                .removing("gateway", "snat", "dhcpRange")
                .replacing("{vnet: 'db'}")
                .importedBy(this::importId);
    }

    @Override
    String arguments(Managed subnet) {
        return "{vnet: 'web', cidr: '10.0.0.0/24'}";
    }

    @Override
    String importId(Managed subnet) {
        return "web/" + subnet.id();
    }

    @Override
    Fill filling(Fill fill) {
        return fill.with(
                        "{vnet: 'web', cidr: 'fd00::/64', gateway: 'fd00::1', dhcpDnsServer: 'fd00::2', dnsZonePrefix: 'lan',"
                                + " 'dhcpRange.startAddress': 'fd00::10', 'dhcpRange.endAddress': 'fd00::20'}")
                .named("{cidr: 'subnet', dnsZonePrefix: 'dnszoneprefix'}")
                .unsent("it is in the path", "vnet")
                .onWire(subnet -> {
                    ObjectNode sent = cluster.lastWrite().parameters().deepCopy();
                    ObjectNode range = Json.object();
                    PropertyString.parse(sent.path("dhcp-range"), "").values().forEach(range::put);
                    return sent.set("dhcp-range", range);
                })
                .importedBy(subnet -> "web/fd00::/64");
    }

    @Test
    void keepsFurtherDhcpRanges() {
        Managed subnet = start().create(TOKEN, RANGE.formatted(10, 20));
        String second = "start-address=10.0.0.100,end-address=10.0.0.110";
        cluster.client()
                .at(PATH.substring(1))
                .put(Params.of("dhcp-range", List.of("start-address=10.0.0.10,end-address=10.0.0.20", second)));

        subnet.up(RANGE.formatted(10, 30));

        assertThat(subnet.id()).isEqualTo("lab-10.0.0.0-24");
        assertThat(api.get(PATH).findValuesAsText("end-address")).containsExactly("10.0.0.30", "10.0.0.110");
    }

    @Test
    void isGoneWithItsVnetAndIsNotAdopted() {
        Managed subnet = start().create(TOKEN, "{vnet: 'web', cidr: 'fd00::/64'}");
        assertThatThrownBy(() -> start().create(TOKEN, "{vnet: 'web', cidr: 'FD00:0::/64'}"))
                .hasMessageContaining("exists already");

        api.delete(SDN + "/vnets/web/subnets/" + subnet.id());
        api.delete(SDN + "/vnets/web");

        assertThat(subnet.refresh()).isFalse();
    }

    @Test
    void refusesAddressesThatDoNotFit() {
        Managed subnet = start().resource(TOKEN);

        assertThat(subnet.problems("{vnet: 'web', cidr: '10.0.0.0/24', gateway: '10.0.1.1'}"))
                .singleElement()
                .asString()
                .contains("gateway must lie inside cidr");
        assertThat(subnet.problems(RANGE.formatted(20, 10)))
                .singleElement()
                .asString()
                .contains("must not come before startAddress");
        assertThat(subnet.problems("{vnet: 'web', cidr: '10.0.0.7/32', gateway: '10.0.1.1'}"))
                .isEmpty();
    }
}
