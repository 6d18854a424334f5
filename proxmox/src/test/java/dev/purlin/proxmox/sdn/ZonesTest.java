package dev.purlin.proxmox.sdn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.Outsider;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ZonesTest {
    private static final String TOKEN = "proxmoxve:sdn/zone/simple:Simple";
    private static final String ZONES = "/cluster/sdn/zones";
    private static final String LAB = ZONES + "/lab";

    @RegisterExtension
    final Cluster cluster = Cluster.start();

    private final Outsider api = cluster.api;

    @Test
    void followsAZoneThroughItsPendingStates() {
        Managed zone = cluster.plugin().create(TOKEN, "{resourceId: 'lab', mtu: 1400}");
        assertThat(state(zone)).isEqualTo("true new");

        api.put("/cluster/sdn", "{}");
        zone.refresh();
        assertThat(state(zone)).isEqualTo("false ");

        zone.up("{resourceId: 'lab'}");
        assertThat(state(zone)).isEqualTo("true changed");
        assertThat(api.get(LAB).has("mtu")).isFalse();

        api.delete(LAB);
        assertThat(zone.refresh()).as("exists while its deletion is pending").isFalse();
    }

    @Test
    void repeatsAnUpdateThatAnotherEditGotInFrontOf() {
        Managed zone = cluster.plugin().create(TOKEN, "{resourceId: 'lab'}");
        cluster.faults().on("PUT", LAB).run(() -> api.put(LAB, "{nodes: 'pve2'}"));

        zone.up("{resourceId: 'lab', mtu: 1400}");

        assertThat(cluster.requests("PUT", LAB)).extracting(Exchange::status).containsExactly(500, 200);
        api.assertHolds(LAB, "{mtu: 1400, nodes: 'pve2'}");
    }

    @Test
    void changesTheDomainAlone() {
        cluster.notOnHost("needs a PowerDNS server");
        api.post("/cluster/sdn/dns", "{dns: 'pdns', type: 'powerdns', url: 'http://127.0.0.1', key: 'k'}");
        Managed zone = cluster.plugin().create(TOKEN, "{resourceId: 'lab', dns: 'pdns', dnsZone: 'a.example'}");

        zone.up("{resourceId: 'lab', dns: 'pdns', dnsZone: 'b.example'}");

        api.assertHolds(LAB, "{dnszone: 'b.example'}");
        assertThat(zone.problems("{resourceId: 'lab', dnsZone: 'b.example'}"))
                .singleElement()
                .asString()
                .contains("dnsZone needs dns");
    }

    @Test
    void explainsTheGlobalLock() {
        api.post("/cluster/sdn/lock", "{}");

        assertThatThrownBy(() -> cluster.plugin().create(TOKEN, "{resourceId: 'lab'}"))
                .hasMessageContaining("someone holds the SDN lock");
    }

    @Test
    void takesTheOldNameOfItsId() {
        Managed zone = cluster.plugin().create("proxmoxve:SDNZone/simple:Simple", "{zoneId: 'lab'}");

        assertThat(zone.output("zoneId").text()).isEqualTo("lab");
        assertThat(zone.aliased(cluster.plugin(), TOKEN)
                        .preview("{resourceId: 'lab'}")
                        .changes())
                .isEmpty();
    }

    @Test
    void listsZonesOfAllKinds() {
        api.post(ZONES, "{zone: 'outer', type: 'qinq', bridge: '%s', tag: 20}".formatted(cluster.bridge()));
        api.put("/cluster/sdn", "{}");
        api.post(ZONES, "{zone: 'lab', type: 'simple', mtu: 1400}");

        assertThat(zones("{}").get(0).fields())
                .containsAllEntriesOf(
                        Props.of("{id: 'lab', mtu: 1400, state: 'new', serviceVlanProtocol: '', peers: []}")
                                .fields());
        assertThat(zones("{type: 'qinq'}").items())
                .singleElement()
                .satisfies(zone -> assertThat(zone.fields())
                        .containsAllEntriesOf(Props.of(
                                        "{id: 'outer', serviceVlan: 20, serviceVlanProtocol: '802.1q', pending: false}")
                                .fields()));
        assertThatThrownBy(() -> cluster.plugin().importing(TOKEN, "outer")).hasMessageContaining("is of type qinq");
    }

    private Value zones(String arguments) {
        return cluster.plugin()
                .invoke("proxmoxve:sdn/getZones:getZones", arguments)
                .get("zones");
    }

    private static String state(Managed zone) {
        return zone.output("pending").text() + " " + zone.output("state").text();
    }
}
