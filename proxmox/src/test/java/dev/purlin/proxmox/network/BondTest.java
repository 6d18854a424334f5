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
                        "slaves: ['$2', '$1'], bondMode: 'active-backup', bondPrimary: '$2'",
                        "slaves: '$1 $2', bond_mode: 'active-backup', 'bond-primary': '$2'")
                .updating(here("{slaves: ['$1'], bondPrimary: '$1'}"))
                .removing("bondPrimary", "comment");
    }

    @Test
    void sendsEveryField() {
        fill(BOND)
                .with(here("{name: 'bond77', slaves: ['$1', '$2'], mtu: 1400}"))
                .variant(here("{bondMode: 'active-backup', bondPrimary: '$2', bondXmitHashPolicy: null}"))
                .variant("{bondMode: '802.3ad', bondPrimary: null}")
                .named(
                        "{bondMode: 'bond_mode', bondPrimary: 'bond-primary', bondXmitHashPolicy: 'bond_xmit_hash_policy'}")
                .staying("the existing provider keeps it too", "bondMode")
                .verify();
    }

    @Test
    void isFoundUnderAnyName() {
        assertThat(cluster.plugin()
                        .create(BOND, here("{nodeName: '$node', name: 'uplink', slaves: ['$1']}"))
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
