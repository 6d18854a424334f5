package dev.purlin.consul.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.consul.standin.PeeringRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

@OnEachConsul(since = OnEachConsul.NONE)
class PeeringTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/peering:Peering";
    private static final String THEIRS = PeeringRoutes.token("their-id", Props.json("['192.0.2.1:8503']"));

    PeeringTest() {
        super(Cluster.of(PeeringRoutes.install(new StandIn())));
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, "{peerName: '%s', peeringToken: '%s', meta: {a: '1'}}".formatted(name, THEIRS))
                .storedAs(peering -> {
                    assertThat(api.get("peering/" + name).path("Meta")).isEqualTo(Props.json("{a: '1'}"));
                    assertThat(peering.output("peerId").plain().text()).isEqualTo("their-id");
                    assertThat(peering.output("peerCaPems")).isEqualTo(Props.of("['pem']"));
                })
                .without(Scenario.Part.UPDATE, "every change replaces it")
                .without(Scenario.Part.REMOVAL, "every change replaces it")
                .without(Scenario.Part.DRIFT, "Consul has no way to edit a peering")
                .replacing("{meta: {a: '2'}}")
                .deletedBy(peering -> api.delete("peering/" + name));
    }

    @Test
    void noInputIsDropped() {
        ConsulFill.of(cluster, TOKEN)
                .inSeparateRuns()
                .with("{peeringToken: '%s'}".formatted(THEIRS))
                .importedBy(peering -> peering.output("partition").text() + "/" + peering.id())
                .verify();
    }

    @Test
    void functionsShowPeeringsEvenWhileTheyAreDeleted() {
        Plugin plugin = cluster.plugin();
        plugin.create(TOKEN, "{peerName: 'east', partition: 'p', peeringToken: '%s'}".formatted(THEIRS));
        Value one = plugin.invoke("consul:index/getPeering:getPeering", "{peerName: 'east', partition: 'p'}");
        api.delete("peering/east?partition=p");

        assertThat(one.get("state").text()).isEqualTo("ESTABLISHING");
        assertThat(plugin.invoke("consul:index/getPeerings:getPeerings", "{partition: 'p'}")
                        .get("peers"))
                .isEqualTo(Props.of("""
                [{id: '%s', name: 'east', partition: 'p', meta: {}, state: 'DELETING', deletedAt: '2024-05-01 12:00:00.5 +0000 UTC',
                  peerId: 'their-id', peerCaPems: ['pem'], peerServerName: 'server.dc1.peering.consul',
                  peerServerAddresses: ['192.0.2.1:8503']}]""".formatted(one.get("id").text())));
        assertThatThrownBy(() -> plugin.invoke("consul:index/getPeering:getPeering", "{peerName: 'east'}"))
                .hasMessage("there is no peering named east");
    }
}
