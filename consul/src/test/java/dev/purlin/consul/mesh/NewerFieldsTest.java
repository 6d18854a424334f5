package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Fields that Consul 1.7 lacks, on the real Consul if it has them. */
class NewerFieldsTest {
    private static final String DEFAULTS = MeshSuite.token("ConfigEntryServiceDefaults");

    @RegisterExtension
    final Cluster cluster = Cluster.since("1.18", MeshSuite.standIn());

    private final String name = LifecycleSuite.unique();
    private final String path = "config/service-defaults/" + name;

    private String defaults(String more) {
        return "{name: '%s', protocol: 'http', exposes: [], %s}".formatted(name, more);
    }

    private String upstreams(String settings) {
        return defaults("upstreamConfigs: [{defaults: [{%s}]}]".formatted(settings));
    }

    @Test
    void zeroIsSentWhereConsulTellsItFromUnsetAndCanBeRemoved() {
        String zeros = upstreams("""
        limits: [{maxConnections: 0, maxPendingRequests: 0, maxConcurrentRequests: 0}],
        passiveHealthChecks: [{enforcingConsecutive5xx: 0, maxEjectionPercent: 0, baseEjectionTime: '0s'}]""");
        Managed entry = cluster.plugin().create(DEFAULTS, zeros);
        entry.refresh();

        JsonNode stored = cluster.api.get(path).at("/UpstreamConfig/Defaults");
        assertThat(stored.path("Limits"))
                .isEqualTo(Props.json("{MaxConnections: 0, MaxPendingRequests: 0, MaxConcurrentRequests: 0}"));
        assertThat(stored.path("PassiveHealthCheck"))
                .isEqualTo(Props.json("{EnforcingConsecutive5xx: 0, MaxEjectionPercent: 0, BaseEjectionTime: 0}"));
        assertThat(entry.preview(zeros).changes()).isEmpty();

        entry.up(upstreams("passiveHealthChecks: [{maxFailures: 2}]"));
        assertThat(cluster.api.get(path).at("/UpstreamConfig/Defaults/PassiveHealthCheck"))
                .isEqualTo(Props.json("{MaxFailures: 2}"));
    }

    /** The existing provider writes zero for each of these that a program leaves out. */
    @Test
    void aZeroThatNoProgramDeclaredIsNoDriftButAnotherNumberIs() {
        String inputs = upstreams("passiveHealthChecks: [{maxFailures: 2}]");
        String edit =
                "{UpstreamConfig: {Defaults: {PassiveHealthCheck: {MaxFailures: 2, EnforcingConsecutive5xx: %d}}}}";
        Managed entry = cluster.plugin().create(DEFAULTS, inputs);

        for (int percent : List.of(0, 50)) {
            MeshSuite.edit(cluster.api, path, edit.formatted(percent));
            entry.refresh();
            assertThat(entry.preview(inputs).changes()).hasSize(percent == 0 ? 0 : 1);
        }
    }

    @Test
    void aBlockThatHoldsOnlyUnknownFieldsSurvivesAnUpdate() {
        Managed entry = cluster.plugin().create(DEFAULTS, defaults(""));
        MeshSuite.edit(cluster.api, path, "{UpstreamConfig: {Defaults: {EnvoyClusterJSON: '{}'}}}");

        entry.up(defaults("maxInboundConnections: 5"));

        assertThat(cluster.api
                        .get(path)
                        .at("/UpstreamConfig/Defaults/EnvoyClusterJSON")
                        .asText())
                .isEqualTo("{}");
    }

    @Test
    void aChangedRouteKeepsItsUnknownFieldsAndARemovedOneTakesThemAlong() {
        cluster.plugin().create(DEFAULTS, defaults(""));
        String router = "config/service-router/" + name;
        String inputs = "{name: '" + name + "', routes: [{match: {http: {pathPrefix: '%s'}}}]}";
        Managed entry = cluster.plugin().create(MeshSuite.token("ConfigEntryServiceRouter"), inputs.formatted("/a"));
        MeshSuite.edit(cluster.api, router, "{Routes: [{Match: {HTTP: {PathPrefix: '/a', CaseInsensitive: true}}}]}");

        entry.up(inputs.formatted("/b"));
        assertThat(cluster.api.get(router).at("/Routes/0/Match/HTTP"))
                .isEqualTo(Props.json("{PathPrefix: '/b', CaseInsensitive: true}"));

        entry.up("{name: '%s'}".formatted(name));
        assertThat(cluster.api.get(router).has("Routes")).isFalse();
    }
}
