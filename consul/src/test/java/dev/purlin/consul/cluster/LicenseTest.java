package dev.purlin.consul.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.consul.standin.OperatorRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

@OnEachConsul(since = OnEachConsul.NONE)
class LicenseTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/license:License";
    private static final String PATH = "operator/license";

    LicenseTest() {
        super(Cluster.of(OperatorRoutes.install(new StandIn())));
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, "{license: 'signed-%s'}".formatted(name))
                .storedAs(license -> {
                    assertThat(signed()).isEqualTo("signed-" + name);
                    assertThat(license.output("licenseId").plain().text()).isEqualTo(license.id());
                    assertThat(license.output("startTime").text()).isEqualTo("2020-05-22 00:00:00 +0000 UTC");
                    assertThat(license.output("expirationTime").text())
                            .isEqualTo("2021-05-22 23:59:59.999 +0200 +0200");
                })
                .updating("{license: 'renewed\\n'}")
                .without(Scenario.Part.REMOVAL, "it has nothing optional that changes in place")
                .replacing("{datacenter: 'dc1'}")
                .drifting(license -> api.delete(PATH))
                .without(Scenario.Part.OUTSIDE_DELETION, "a datacenter always has a license")
                .outlivesDelete()
                .without("a license is one signed text", Scenario.Part.EDIT_THAT_STAYS, Scenario.Part.UNKNOWN_FIELD);
    }

    private String signed() {
        return new String(api.send("GET", PATH + "?signed=1", new byte[0]).body(), UTF_8);
    }

    @Test
    void noInputIsDropped() {
        ConsulFill.of(cluster, TOKEN)
                .onWire(license -> Json.object()
                        .put("License", cluster.relay.writes().get(0).body())
                        .set(
                                "query",
                                Json.object()
                                        .put(
                                                "dc",
                                                cluster.relay
                                                        .writes()
                                                        .get(0)
                                                        .query("dc")
                                                        .orElse(""))))
                .verify();

        assertThat(signed()).isEqualTo(OperatorRoutes.BUILT_IN_LICENSE);
    }

    @Test
    void aServerThatNoLongerTakesLicensesSaysSoAndLetsTheResourceGo() {
        Managed license = cluster.plugin().create(TOKEN, "{license: 'signed'}");
        cluster.relay.intercept((request, consul) ->
                request.method().equals("GET") ? consul.apply(request) : Relay.Answer.text(405, "method not allowed"));
        Plugin plugin = cluster.plugin();

        assertThatThrownBy(() -> license.up("{license: 'renewed'}")).hasMessageContainingAll("1.10", "license_path");
        license.in(plugin).destroy();
        assertThat(plugin.warnings()).singleElement().asString().contains("stays in place");
    }
}
