package dev.purlin.consul.acl;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

/** The shared agent's own tokens are in use, so this is about the one for replication. */
class AgentTokenTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/agentToken:AgentToken";

    private Relay.Asked lastSet() {
        return Iterables.getLast(cluster.relay.writes().stream()
                .filter(write -> write.path().contains("/agent/token/"))
                .toList());
    }

    @Override
    protected Scenario scenario(String name) {
        JsonNode token = api.put("acl/token", "{}");
        return new Scenario(
                        TOKEN,
                        "{type: 'replication', accessorId: '%s'}"
                                .formatted(token.path("AccessorID").asText()))
                .storedAs(set -> assertThat(lastSet().json().path("Token")).isEqualTo(token.path("SecretID")))
                .updating("{accessorId: '%s'}"
                        .formatted(api.put("acl/token", "{}").path("AccessorID").asText()))
                .replacing("{type: 'agent_recovery'}")
                .without(
                        "Consul never shows an agent's tokens",
                        Scenario.Part.REMOVAL,
                        Scenario.Part.DRIFT,
                        Scenario.Part.OUTSIDE_DELETION,
                        Scenario.Part.IMPORT,
                        Scenario.Part.EDIT_THAT_STAYS,
                        Scenario.Part.EDIT_THAT_STOPS,
                        Scenario.Part.UNKNOWN_FIELD,
                        Scenario.Part.FAILED_UPDATE)
                .outlivesDelete();
    }

    @Test
    void noInputIsDropped() {
        ConsulFill.of(cluster, TOKEN)
                .with("{type: 'replication', address: '%s'}".formatted(cluster.relay.address()))
                .except("the suite has it", "accessorId")
                .named("{secretId: 'Token'}")
                .unsent("they are in the URL", "address", "type")
                .withoutImport()
                .verify();
    }

    @Test
    void aDeleteClearsItAndAnAgentThatWouldForgetItIsNamed() {
        Plugin plugin = cluster.plugin();
        plugin.create(TOKEN, "{type: 'replication', secretId: 'abc'}").destroy();

        assertThat(lastSet().json()).isEqualTo(Props.json("{Token: ''}"));
        assertThat(plugin.warnings()).singleElement().asString().contains("enable_token_persistence");
    }
}
