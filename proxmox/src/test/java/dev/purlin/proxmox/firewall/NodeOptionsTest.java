package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class NodeOptionsTest extends FirewallSuite {
    private static final String TOKEN = "proxmoxve:node/firewall:Firewall";
    private static final String PATH = "/nodes/pve1/firewall/options";

    @Override
    protected Scenario scenario(String unique) {
        return new Scenario(TOKEN, "{nodeName: 'pve1', ndp: false, logLevelIn: 'info'}")
                .storedAs(options -> api.assertHolds(PATH, "{enable: 1, ndp: 0, log_level_in: 'info'}"))
                .updating("{enabled: false, nfConntrackMax: 40000}")
                .removing("ndp", "logLevelIn")
                .replacing("{nodeName: 'pve2'}")
                .drifting(options -> api.put(PATH, "{delete: 'ndp'}"))
                .outlivesDelete()
                .without(Scenario.Part.OUTSIDE_DELETION, "they always exist");
    }

    @Test
    void sendsEveryField() {
        fill(TOKEN).with("""
                        {nodeName: 'pve1', logLevelIn: 'info', logLevelOut: 'err', logLevelForward: 'crit',
                         smurfLogLevel: 'debug', tcpFlagsLogLevel: 'alert'}""").verify();
    }

    @Test
    void aDeleteResetsOnlyItsOwnOptions() {
        api.put(PATH, "{protection_synflood: 1}");
        cluster.plugin().create(TOKEN, "{nodeName: 'pve1', nftables: true}").destroy();
        assertThat(api.get(PATH).fieldNames()).toIterable().containsExactlyInAnyOrder("protection_synflood", "digest");
    }
}
