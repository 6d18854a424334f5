package dev.purlin.consul.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class AgentServiceTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/agentService:AgentService";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, "{name: '%s', address: 'web', port: 80, tags: ['a']}".formatted(name))
                .storedAs(resource -> {
                    JsonNode stored = api.get("agent/service/" + name);
                    assertThat(stored.path("Address").asText()).isEqualTo("web");
                    assertThat(stored.path("Port").asInt()).isEqualTo(80);
                    assertThat(stored.path("Tags")).isEqualTo(Props.json("['a']"));
                })
                .without(Scenario.Part.UPDATE, "every change replaces it")
                .without(Scenario.Part.REMOVAL, "every change replaces it")
                .replacing("{port: 81}")
                .drifting(resource -> api.send(
                        "PUT", "agent/service/register", Json.bytes(Props.json("{Name: '%s'}".formatted(name)))))
                .deletedBy(resource -> api.send("PUT", "agent/service/deregister/" + name, new byte[0]))
                .without(Scenario.Part.STRANGER, "an agent keeps nothing that tells two registrations apart");
    }

    @Test
    void aNewNameRemovesTheOldService() {
        String name = unique();
        Managed service = cluster.plugin().create(TOKEN, "{name: '%s'}".formatted(name));

        service.in(cluster.plugin()).up("{name: '%s-new'}".formatted(name));

        assertThat(api.status("agent/service/" + name)).isEqualTo(404);
        assertThat(api.status("agent/service/" + name + "-new")).isEqualTo(200);
    }

    @Test
    void aServiceThatTheTokenCannotSeeIsNotGone() {
        Managed hidden = cluster.plugin().create(TOKEN, "{}").in(cluster.pluginAllowed(""));

        assertThatThrownBy(hidden::refresh).hasMessageContaining("Permission denied");
        assertThatThrownBy(hidden::destroy).hasMessageContaining("Permission denied");
    }
}
