package dev.purlin.consul.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.kit.host.State;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnEachConsul
class ClusterFunctionsTest {
    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final Plugin plugin = cluster.plugin();

    private Value call(String function, String arguments) {
        return plugin.invoke("consul:index/" + function + ":" + function, arguments);
    }

    private void answer(String path, int status, String body) {
        cluster.relay.intercept(
                1,
                request -> request.path().endsWith(path),
                (request, consul) -> Relay.Answer.text(status, Props.json(body).toString()));
    }

    @Test
    void theAgentDescribesItself() {
        JsonNode reported = cluster.api.get("agent/self").path("Config");
        Value config = call("getAgentConfig", "{}");
        Value self = call("getAgentSelf", "{}");

        assertThat(config.get("id").text())
                .isEqualTo("agent-" + reported.path("NodeID").asText());
        assertThat(config.get("version").text())
                .isEqualTo(reported.path("Version").asText());
        assertThat(self.get("name")).isEqualTo(config.get("nodeName"));
        assertThat(self.get("ports").get("serf_lan"))
                .isEqualTo(Props.of("" + Cluster.server().lanPort()));
        assertThat(self.get("dns").get("enable_compression")).isEqualTo(Props.of("'true'"));
        assertThat(self.get("telemetry").get("statsite_prefix").text()).isEqualTo("consul");
        assertThat(self.fields()).containsAllEntriesOf(Props.of("""
                {id: 'agent-self-dc1', datacenter: 'dc1', serverMode: true, devMode: true, aclDefaultPolicy: 'deny',
                 bindAddr: '127.0.0.1', clientAddr: '127.0.0.1', domain: 'consul.', protocolVersion: 2,
                 enableUpdateCheck: false, enableCoordinates: true, tlsKeyFile: '', retryJoinEc2: {}}""").fields());
    }

    @Test
    void settingsAreFoundWhereNewerAgentsKeepThem() {
        answer(
                "agent/self",
                200,
                "{DebugConfig: {Logging: {LogLevel: 'INFO'}, ACLResolverSettings: {ACLDefaultPolicy: 'allow'}, TLS: {InternalRPC: {VerifyOutgoing: true}}}}");

        assertThat(call("getAgentSelf", "{}").fields())
                .containsAllEntriesOf(Props.of("{logLevel: 'INFO', aclDefaultPolicy: 'allow', tlsVerifyOutgoing: true}")
                        .fields());
    }

    @Test
    void autopilotReportsTheServers() {
        Tools.await(
                "Autopilot",
                () -> !call("getAutopilotHealth", "{}").get("servers").items().isEmpty());

        Value server =
                call("getAutopilotHealth", "{datacenter: 'dc1'}").get("servers").get(0);

        assertThat(server.get("leader")).isEqualTo(Props.of("true"));
        assertThat(server.get("stableSince").text()).endsWith(" +0000 UTC");
    }

    @Test
    void anUnhealthyClusterIsAResultAndNotABusyServer() {
        answer("autopilot/health", 429, "{Healthy: false, FailureTolerance: 0, Servers: [{Name: 'sick'}]}");

        Value health = call("getAutopilotHealth", "{}");

        assertThat(health.get("healthy")).isEqualTo(Props.of("false"));
        assertThat(health.get("servers").get(0).get("name").text()).isEqualTo("sick");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            getPeering            | {peerName: 'a'} | Consul 1.13
            getPeerings           | {}              | Consul 1.13
            getNetworkAreaMembers | {uuid: 'a'}     | Consul Enterprise
            getNetworkSegments    | {}              | Consul Enterprise""")
    void aFunctionNamesTheConsulThatItNeeds(String function, String arguments, String needed) {
        Cluster.assumeBefore(needed.equals("Consul 1.13") ? "1.12" : "1.7+ent");
        assertThatThrownBy(() -> call(function, arguments)).hasMessageContaining(needed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            peering:Peering           | {peerName: 'a', peeringToken: 't'} | Consul 1.13
            peeringToken:PeeringToken | {peerName: 'a'}                    | Consul 1.13
            networkArea:NetworkArea   | {peerDatacenter: 'a'}              | Consul Enterprise
            license:License           | {license: 'signed'}                | Consul Enterprise""")
    void aResourceNamesTheConsulThatItNeedsAndIsNeverGone(String token, String inputs, String needed) {
        Cluster.assumeBefore(needed.equals("Consul 1.13") ? "1.12" : "1.7+ent");
        Managed resource = plugin.resource("consul:index/" + token);
        assertThatThrownBy(() -> resource.up(inputs)).hasMessageContaining(needed);

        Managed stored = cluster.plugin().resource("consul:index/" + token);
        stored.withState(new State("a", Props.of(inputs).with("id", Props.of("'a'")), Props.of(inputs)));
        assertThatThrownBy(stored::refresh).hasMessageContaining(needed);
        assertThatThrownBy(stored::destroy).hasMessageContaining(needed);
    }
}
