package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.testkit.ConsulVersion;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class IntentionTest extends MeshSuite {
    private static final String PATH = "connect/intentions/";

    IntentionTest() {
        super("Intention", Cluster.real());
    }

    private static String inputs(String name) {
        return "{sourceName: 'web', destinationName: '%s', action: 'allow', description: 'd', meta: {a: 'b'}}"
                .formatted(name);
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(token, inputs(name))
                .storedAs(intention -> {
                    JsonNode stored = api.get(PATH + intention.id());
                    assertThat(stored.path("DestinationName").asText()).isEqualTo(name);
                    assertThat(stored.path("Action").asText()).isEqualTo("allow");
                    assertThat(intention.output("datacenter").text()).isEqualTo("dc1");
                })
                .updating("{sourceName: '*', action: 'deny'}")
                .removing("description", "meta")
                .replacing("{destinationName: '%s-b'}".formatted(name))
                .drifting(intention -> api.edit(PATH + intention.id(), "{Action: 'deny'}"))
                .deletedBy(intention -> api.delete(PATH + intention.id()));
    }

    @Test
    void everyFieldArrivesAndComesBack() {
        ConsulFill.of(cluster, token)
                .except(
                        "only Enterprise has other namespaces, and Consul 1.7 stores any",
                        ConsulVersion.installed().isAtLeast("1.8")
                                ? new String[] {"sourceNamespace", "destinationNamespace"}
                                : new String[0])
                .named("{sourceNamespace: 'SourceNS', destinationNamespace: 'DestinationNS'}")
                .verify();
    }

    @Test
    void aLostReplyIsLookedUpButAnExistingIntentionIsNotAdopted() {
        String inputs = inputs(unique());
        cluster.relay.intercept(1, request -> request.method().equals("POST"), (request, consul) -> {
            assertThat(consul.apply(request).status()).isEqualTo(200);
            return Relay.Answer.DROP;
        });
        Managed intention = cluster.plugin().create(token, inputs);
        assertThat(cluster.relay.writes()).hasSize(1);
        assertThat(listed(Intentions::new)).contains(intention.id());

        assertThatThrownBy(() -> cluster.plugin().create(token, inputs)).hasMessageContaining("exists already");
    }
}
