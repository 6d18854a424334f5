package dev.purlin.consul.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.consul.standin.OperatorRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

@OnEachConsul(since = "1.7+ent")
class NetworkAreaTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/networkArea:NetworkArea";

    NetworkAreaTest() {
        super(Cluster.realOr(OperatorRoutes.install(new StandIn())));
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, "{peerDatacenter: '%s', retryJoins: ['192.0.2.1'], useTls: true}".formatted(name))
                .storedAs(area -> assertThat(api.get("operator/area/" + area.id()))
                        .isEqualTo(
                                Props.json("[{ID: '%s', PeerDatacenter: '%s', RetryJoin: ['192.0.2.1'], UseTLS: true}]"
                                        .formatted(area.id(), name))))
                .updating("{useTls: false}")
                .removing("useTls")
                .replacing("{retryJoins: ['192.0.2.2']}")
                .drifting(area -> api.put("operator/area/" + area.id(), "{UseTLS: false}"))
                .deletedBy(area -> api.send("DELETE", "operator/area/" + area.id(), new byte[0]))
                .without("one flag is all that changes", Scenario.Part.EDIT_THAT_STAYS, Scenario.Part.EDIT_THAT_STOPS);
    }

    @Test
    void noInputIsDropped() {
        ConsulFill.of(cluster, TOKEN)
                .named("{retryJoins: 'RetryJoin', useTls: 'UseTLS'}")
                .verify();
    }

    @Test
    void membersAndSegmentsAreListed() {
        Cluster.assumeStandIn();
        Plugin plugin = cluster.plugin();
        String id = plugin.create(TOKEN, "{peerDatacenter: 'dc2'}").id();

        assertThat(plugin.invoke(
                                "consul:index/getNetworkAreaMembers:getNetworkAreaMembers",
                                "{uuid: '%s'}".formatted(id))
                        .get("members"))
                .isEqualTo(Props.of("""
                [{id: 'a1', name: 'server', address: '192.0.2.1', port: 8300, datacenter: 'dc2', role: 'server',
                  build: '1.21.0', protocol: 2, status: 'alive', rtt: 256478}]"""));
        assertThat(plugin.invoke("consul:index/getNetworkSegments:getNetworkSegments", "{}"))
                .isEqualTo(Props.of("{id: 'consul-segments-dc1', datacenter: 'dc1', segments: ['', 'alpha']}"));
    }
}
