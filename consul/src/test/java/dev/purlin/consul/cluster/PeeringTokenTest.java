package dev.purlin.consul.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.consul.standin.PeeringRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.Base64;
import org.junit.jupiter.api.Test;

@OnEachConsul(since = "1.14")
class PeeringTokenTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/peeringToken:PeeringToken";

    PeeringTokenTest() {
        super(Cluster.realOr(PeeringRoutes.install(new StandIn())));
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, "{peerName: '%s', serverExternalAddresses: ['192.0.2.1:443']}".formatted(name))
                .storedAs(token -> {
                    token.refresh();
                    assertThat(token.output("peeringToken")).isInstanceOf(Value.Hidden.class);
                    JsonNode content = Json.parse(Base64.getDecoder()
                            .decode(token.output("peeringToken").plain().text()));
                    assertThat(content.path("PeerID"))
                            .isEqualTo(api.get("peering/" + name).path("ID"));
                    assertThat(content.path("ManualServerAddresses")).isEqualTo(Props.json("['192.0.2.1:443']"));
                })
                .without(Scenario.Part.UPDATE, "every change replaces it")
                .without(Scenario.Part.REMOVAL, "every change replaces it")
                .without(Scenario.Part.DRIFT, "Consul has no way to edit a peering")
                .replacing("{serverExternalAddresses: ['192.0.2.2:443']}")
                .deletedBy(token -> api.delete("peering/" + name));
    }

    @Test
    void noInputIsDropped() {
        Cluster.assumeStandIn();
        ConsulFill.of(cluster, TOKEN)
                .inSeparateRuns()
                .importedBy(token -> token.output("partition").text() + "/" + token.id())
                .verify();
    }

    @Test
    void theOldSelfOfARenamedResourceSparesThePeering() {
        Managed old = cluster.plugin().create(TOKEN, "{peerName: 'east'}");
        Plugin run = cluster.plugin();

        run.resource(TOKEN, "renamed").up("{peerName: 'east'}");
        old.in(run).destroy();

        assertThat(api.get("peering/east").path("State").asText()).isEqualTo("PENDING");
        assertThat(run.warnings()).singleElement().asString().contains("already exists");
    }
}
