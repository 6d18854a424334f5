package dev.purlin.proxmox.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class BridgeTest extends InterfaceSuite {
    @Override
    protected Scenario scenario(String name) {
        return scenario(
                        BRIDGE,
                        name,
                        "ports: ['$2', '$1'], vlanAware: true",
                        "bridge_ports: '$1 $2', bridge_vids: '2-4094'")
                .updating(here(
                        "{ports: ['$1'], vids: '20-29 10', autostart: false, mtu: 1400, address6: 'FD00:77:0::2/64'}"))
                .removing("ports", "vlanAware", "address", "comment");
    }

    @Test
    void sendsEveryField() {
        fill(BRIDGE)
                .with(here("{name: 'vmbr77', ports: ['$1.5', '$2.5'], vlanAware: true, vids: '10 20-29'}"))
                .named("{ports: 'bridge_ports', vlanAware: 'bridge_vlan_aware', vids: 'bridge_vids'}")
                .staying("the existing provider keeps it too", "vids")
                .verify();
    }

    @Test
    void keepsItsAddressAndTurnsVlansOff() {
        String inputs = here("{nodeName: '$node', name: 'vmbr77', address: '10.1.0.2/24', vlanAware: %s}");
        Managed bridge = cluster.plugin().create(BRIDGE, inputs.formatted(true));
        bridge.up(inputs.formatted(false));
        api.assertHolds(list + "/vmbr77", "{method: 'static', bridge_vlan_aware: '', bridge_vids: ''}");
        assertThat(bridge.preview(inputs.formatted(false)).changes()).isEmpty();
    }

    @Test
    void refusesWhatProxmoxWouldDrop() {
        assertThat(problems(BRIDGE, "name: 'vmbr1', vids: '10', gateway6: 'fd00:77::1', address: 'fd00:77::2/64'"))
                .hasSize(3)
                .anyMatch(problem -> problem.contains("unless vlanAware"))
                .anyMatch(problem -> problem.contains("needs address6"))
                .anyMatch(problem -> problem.contains("must be IPv4"));
    }

    @Test
    void importsOnlyBridges() {
        Plugin plugin = cluster.plugin();
        String id = node + ":" + cluster.bridge();
        String card = here("$node:$1");
        assertThat(plugin.list(BRIDGE)).contains(id).doesNotContain(card);
        assertThatThrownBy(() -> plugin.importing(BRIDGE, card)).hasMessageContaining("is of type eth");
        assertThatThrownBy(
                        () -> plugin.create(BRIDGE, "{nodeName: '%s', name: '%s'}".formatted(node, cluster.bridge())))
                .hasMessageContaining("import it by the ID " + id);
    }
}
