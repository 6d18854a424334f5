package dev.purlin.proxmox.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import org.junit.jupiter.api.Test;

class VlanTest extends InterfaceSuite {
    @Override
    protected Scenario scenario(String name) {
        return scenario(VLAN, name, "interface: '$1', vlan: 20", "'vlan-raw-device': '$1', 'vlan-id': 20")
                .updating(here("{interface: '$2', vlan: 21}"))
                .removing("address", "comment");
    }

    @Test
    void sendsEveryField() {
        fill(VLAN)
                .with(here("{name: 'storage', interface: '$1', vlan: 30}"))
                .named("{interface: 'vlan-raw-device', vlan: 'vlan-id'}")
                .verify();
    }

    @Test
    void takesParentAndTagFromTheName() {
        Managed vlan = cluster.plugin().create(VLAN, here("{nodeName: '$node', name: '$1.20'}"));
        assertThat(vlan.up(here("{nodeName: '$node', name: '$2.21'}")).op()).isEqualTo(Step.Op.DELETE_THEN_REPLACE);
        assertThat(vlan.output("interface").text()).isEqualTo(here("$2"));
        assertThat(vlan.output("vlan").text()).isEqualTo("21");
        assertThat(problems(VLAN, "name: 'eno2.20', interface: 'eno3', vlan: 21"))
                .hasSize(2)
                .allMatch(problem -> problem.contains("contradicts the name"));
        assertThat(problems(VLAN, "name: 'storage'")).hasSize(2).allMatch(problem -> problem.contains("is required"));
    }
}
