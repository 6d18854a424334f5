package dev.purlin.proxmox.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class BondTest extends InterfaceSuite {
    @Override
    protected Scenario scenario(String unique) {
        return scenario(
                        BOND,
                        "bond" + Integer.parseInt(unique.substring(1), 36),
                        "slaves: ['eno3', 'eno2'], bondMode: 'active-backup', bondPrimary: 'eno3'",
                        "slaves: 'eno2 eno3', bond_mode: 'active-backup', 'bond-primary': 'eno3'")
                .updating("{slaves: ['eno4', 'eno5'], bondPrimary: 'eno4'}")
                .removing("bondPrimary", "comment");
    }

    @Test
    void sendsEveryField() {
        fill(BOND)
                .with("{name: 'bond0', slaves: ['eno2', 'eno3'], mtu: 9000}")
                .variant("{bondMode: 'active-backup', bondPrimary: 'eno3', bondXmitHashPolicy: null}")
                .variant("{bondMode: '802.3ad', bondPrimary: null}")
                .named(
                        "{bondMode: 'bond_mode', bondPrimary: 'bond-primary', bondXmitHashPolicy: 'bond_xmit_hash_policy'}")
                .staying("the existing provider keeps it too", "bondMode")
                .verify();
    }

    @Test
    void isFoundUnderAnyName() {
        assertThat(cluster.plugin()
                        .create(BOND, "{nodeName: 'pve1', name: 'uplink', slaves: ['eno2']}")
                        .refresh())
                .isTrue();
    }

    @Test
    void refusesOptionsOfAnotherMode() {
        assertThat(problems(BOND, "name: 'bond0', slaves: ['eno2'], bondPrimary: 'eno2', bondXmitHashPolicy: 'layer2'"))
                .hasSize(2)
                .allMatch(problem -> problem.contains("needs the bondMode"));
    }
}
