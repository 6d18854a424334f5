package dev.purlin.consul.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class AutopilotConfigTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/autopilotConfig:AutopilotConfig";

    private static final String PATH = "operator/autopilot/configuration";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN,
                        "{cleanupDeadServers: false, maxTrailingLogs: 0, serverStabilizationTime: '90s', redundancyZoneTag: 'zone'}")
                .storedAs(resource -> {
                    JsonNode stored = api.get(PATH);
                    assertThat(resource.id()).isEqualTo("consul-autopilot-dc1");
                    assertThat(stored.path("CleanupDeadServers").asBoolean(true))
                            .isFalse();
                    assertThat(stored.path("MaxTrailingLogs").asInt(1)).isZero();
                    assertThat(stored.path("ServerStabilizationTime").asText()).isEqualTo("1m30s");
                    assertThat(stored.path("RedundancyZoneTag").asText()).isEqualTo("zone");
                })
                .updating("{serverStabilizationTime: '0s', lastContactThreshold: '1s'}")
                .removing("cleanupDeadServers", "maxTrailingLogs", "serverStabilizationTime", "redundancyZoneTag")
                .replacing("{datacenter: 'dc1'}")
                .drifting(resource -> api.edit(PATH, "{MaxTrailingLogs: 9}"))
                .without(Scenario.Part.OUTSIDE_DELETION, "the settings always exist")
                .outlivesDelete();
    }

    @Test
    void anEditBetweenTheReadAndTheWriteSurvivesEvenInAFieldThatWeLack() {
        Managed resource = cluster.plugin().create(TOKEN, "{}");
        cluster.relay.intercept(1, request -> request.method().equals("PUT"), (request, consul) -> {
            api.edit(PATH, "{MinQuorum: 1, UpgradeVersionTag: 'theirs'}");
            return consul.apply(request);
        });

        resource.up("{maxTrailingLogs: 300}");

        JsonNode stored = api.get(PATH);
        assertThat(stored.path("MaxTrailingLogs").asInt()).isEqualTo(300);
        assertThat(stored.path("MinQuorum").asInt()).isEqualTo(1);
        assertThat(stored.path("UpgradeVersionTag").asText()).isEqualTo("theirs");
        Plugin next = cluster.plugin();
        next.create(TOKEN, "{}");
        assertThat(next.warnings()).singleElement().asString().contains("overwriting");
    }

    @Test
    void noInputIsDropped() {
        ConsulFill.of(cluster, TOKEN).verify();
    }
}
