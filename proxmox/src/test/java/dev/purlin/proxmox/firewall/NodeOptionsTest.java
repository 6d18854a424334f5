package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class NodeOptionsTest extends FirewallSuite {
    private static final String TOKEN = "proxmoxve:node/firewall:Firewall";

    private final String path = "/nodes/" + node + "/firewall/options";

    @Override
    protected Scenario scenario(String unique) {
        return new Scenario(TOKEN, "{nodeName: '" + node + "', ndp: false, logLevelIn: 'info'}")
                .storedAs(options -> api.assertHolds(path, "{enable: 1, ndp: 0, log_level_in: 'info'}"))
                .updating("{enabled: false, nfConntrackMax: 40000}")
                .removing("ndp", "logLevelIn")
                .replacing("{nodeName: '%s'}".formatted(cluster.node(2)))
                .drifting(options -> api.put(path, "{delete: 'ndp'}"))
                .outlivesDelete()
                .without(Scenario.Part.OUTSIDE_DELETION, "they always exist");
    }

    @Test
    void sendsEveryField() {
        fill(TOKEN).with("""
                        {nodeName: '%s', logLevelIn: 'info', logLevelOut: 'err', logLevelForward: 'crit',
                         smurfLogLevel: 'debug', tcpFlagsLogLevel: 'alert'}""".formatted(node)).verify();
    }

    @Test
    void aDeleteResetsOnlyItsOwnOptions() {
        api.put(path, "{protection_synflood: 1}");
        cluster.plugin()
                .create(TOKEN, "{nodeName: '" + node + "', nftables: true}")
                .destroy();
        assertThat(api.get(path).fieldNames()).toIterable().containsExactlyInAnyOrder("protection_synflood", "digest");
    }
}
