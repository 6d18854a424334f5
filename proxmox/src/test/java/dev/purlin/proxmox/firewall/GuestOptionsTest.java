package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class GuestOptionsTest extends FirewallSuite {
    private static final String TOKEN = "proxmoxve:firewall/optionsLegacy:OptionsLegacy";

    @Override
    protected Scenario scenario(String unique) {
        String path = firewallOf("qemu") + "/options";
        return new Scenario(TOKEN, "{%s, enabled: true, macfilter: false}".formatted(onVm()))
                .storedAs(options ->
                        api.assertHolds(path, "{enable: 1, macfilter: 0, dhcp: 0, ndp: 0, radv: 1, policy_in: 'DROP'}"))
                .updating("{ipfilter: true, outputPolicy: 'DROP'}")
                .removing("enabled", "macfilter")
                .replacing("{vmId: null, containerId: %d}".formatted(guest("lxc")))
                .drifting(options -> api.put(path, "{enable: 0}"))
                .importedBy(options -> importIdOf("qemu"))
                .outlivesDelete()
                .without(Scenario.Part.OUTSIDE_DELETION, "they go only with their guest")
                .clashing("{inputPolicy: 'ACCEPT'}", "{inputPolicy: 'REJECT'}");
    }

    @Test
    void sendsEveryField() {
        fillForGuests(TOKEN, "")
                .with("{logLevelIn: 'info', logLevelOut: 'err'}")
                .named("{inputPolicy: 'policy_in', outputPolicy: 'policy_out'}")
                .verify();
    }

    @Test
    void goWithTheirGuestAndAreNotWrittenWithoutIt() {
        Managed options = cluster.plugin().create(TOKEN, "{" + onVm() + "}");
        api.delete("/nodes/" + node + "/qemu/" + guest("qemu"));
        assertThat(options.refresh()).isFalse();
        assertThatThrownBy(() -> options.up("{" + onVm() + "}"))
                .hasMessageContaining("there is no VM " + guest("qemu"));
        assertThat(cluster.writes()).hasSize(1);
    }
}
