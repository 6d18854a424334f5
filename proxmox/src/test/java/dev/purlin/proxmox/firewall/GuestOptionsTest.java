package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.guest.Guests;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class GuestOptionsTest extends FirewallSuite {
    private static final String TOKEN = "proxmoxve:firewall/optionsLegacy:OptionsLegacy";
    private static final String PATH = VM + "/options";

    @Override
    protected Scenario scenario(String unique) {
        return new Scenario(TOKEN, "{nodeName: 'pve1', vmId: 100, enabled: true, macfilter: false}")
                .storedAs(options ->
                        api.assertHolds(PATH, "{enable: 1, macfilter: 0, dhcp: 0, ndp: 0, radv: 1, policy_in: 'DROP'}"))
                .updating("{ipfilter: true, outputPolicy: 'DROP'}")
                .removing("enabled", "macfilter")
                .replacing("{vmId: null, containerId: 200}")
                .drifting(options -> api.put(PATH, "{enable: 0}"))
                .importedBy(options -> "vm/pve1/100")
                .outlivesDelete()
                .without(Scenario.Part.OUTSIDE_DELETION, "they go only with their guest");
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
        Managed options = cluster.plugin().create(TOKEN, "{nodeName: 'pve1', vmId: 100}");
        cluster.simulator().edit(Guests.class, guests -> guests.remove(100));
        assertThat(options.refresh()).isFalse();
        assertThatThrownBy(() -> options.up("{nodeName: 'pve1', vmId: 100}"))
                .hasMessageContaining("there is no VM 100");
        assertThat(cluster.writes()).hasSize(1);
    }
}
