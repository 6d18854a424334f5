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
                        "ports: ['eno3', 'eno2'], vlanAware: true",
                        "bridge_ports: 'eno2 eno3', bridge_vids: '2-4094'")
                .updating(
                        "{ports: ['eno4'], vids: '20-29 10', autostart: false, mtu: 1400, address6: '2001:DB8:0::2/64'}")
                .removing("ports", "vlanAware", "address", "comment");
    }

    @Test
    void sendsEveryField() {
        fill(BRIDGE)
                .with("{name: 'vmbr7', ports: 'eno{n}.5', vlanAware: true, vids: '10 20-29'}")
                .named("{ports: 'bridge_ports', vlanAware: 'bridge_vlan_aware', vids: 'bridge_vids'}")
                .staying("the existing provider keeps it too", "vids")
                .verify();
    }

    @Test
    void keepsItsAddressAndTurnsVlansOff() {
        String inputs = "{nodeName: 'pve1', name: 'vmbr1', address: '10.1.0.2/24', vlanAware: %s}";
        Managed bridge = cluster.plugin().create(BRIDGE, inputs.formatted(true));
        bridge.up(inputs.formatted(false));
        api.assertHolds(LIST + "/vmbr1", "{method: 'static', bridge_vlan_aware: '', bridge_vids: ''}");
        assertThat(bridge.preview(inputs.formatted(false)).changes()).isEmpty();
    }

    @Test
    void refusesWhatProxmoxWouldDrop() {
        assertThat(problems(BRIDGE, "name: 'vmbr1', vids: '10', gateway6: '2001:db8::1', address: '2001:db8::2/64'"))
                .hasSize(3)
                .anyMatch(problem -> problem.contains("unless vlanAware"))
                .anyMatch(problem -> problem.contains("needs address6"))
                .anyMatch(problem -> problem.contains("must be IPv4"));
    }

    @Test
    void importsOnlyBridges() {
        Plugin plugin = cluster.plugin();
        assertThat(plugin.list(BRIDGE)).containsExactly("pve1:vmbr0", "pve2:vmbr0", "pve3:vmbr0");
        assertThatThrownBy(() -> plugin.importing(BRIDGE, "pve1:eno1")).hasMessageContaining("is of type eth");
        assertThatThrownBy(() -> plugin.create(BRIDGE, "{nodeName: 'pve1', name: 'vmbr0'}"))
                .hasMessageContaining("import it by the ID pve1:vmbr0");
    }
}
