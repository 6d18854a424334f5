package dev.purlin.consul.acl;

import static dev.purlin.consul.acl.AclFixtures.TOKEN;
import static dev.purlin.consul.acl.AclFixtures.TOKEN_POLICY;
import static dev.purlin.consul.acl.AclFixtures.make;
import static dev.purlin.consul.acl.AclFixtures.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.ConsulProvider;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Listed;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.host.State;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AclTokenTest extends ConsulSuite {
    static Relay.Answer loseReply(Relay.Asked request, Function<Relay.Asked, Relay.Answer> consul) {
        Relay.Answer unused = consul.apply(request);
        return Relay.Answer.DROP;
    }

    @Override
    protected Scenario scenario(String name) {
        String policy = make(api, "policy");
        String role = make(api, "role");
        String expiry = Instant.ofEpochSecond(Instant.now().getEpochSecond() + 3600)
                .toString()
                .replace("Z", ".000Z");
        return new Scenario(TOKEN, """
                        {description: '%s', policies: ['%s'], roles: ['%s'], serviceIdentities: [{serviceName: 'web'}],
                         expirationTime: '%s'}
                        """.formatted(name, policy, role, expiry))
                .storedAs(token -> {
                    JsonNode stored = api.get("acl/token/" + token.id());
                    assertThat(names(stored)).containsOnly(policy, role);
                    assertThat(Instant.parse(stored.path("ExpirationTime").asText()))
                            .isEqualTo(expiry);
                    assertThat(Json.text(Json.of(token.state().outputs().plain())))
                            .doesNotContain(stored.path("SecretID").asText());
                })
                .updating("{description: 'other', policies: ['%s']}".formatted(make(api, "policy")))
                .removing("description", "policies", "roles", "serviceIdentities")
                .replacing("{local: true}")
                .drifting(token -> api.edit("acl/token/" + token.id(), "{Roles: []}"))
                .deletedBy(token -> api.delete("acl/token/" + token.id()));
    }

    @Test
    void anUpdateKeepsAttachedPoliciesAndARefreshShowsThemOnlyIfPoliciesAreDeclared() {
        String own = make(api, "policy");
        String attached = make(api, "policy");
        for (String policies : List.of("['" + own + "']", "null")) {
            Plugin plugin = cluster.plugin();
            Managed token = plugin.create(TOKEN, "{policies: %s}".formatted(policies));
            plugin.create(TOKEN_POLICY, "{tokenId: '%s', policy: '%s'}".formatted(token.id(), attached));
            String changed = "{policies: %s, description: 'changed'}".formatted(policies);
            token.up(changed);
            assertThat(names(api.get("acl/token/" + token.id()))).contains(attached);
            assertThat(token.preview(changed).changes()).isEmpty();
            token.refresh();
            assertThat(token.preview(changed).changes()).hasSize(policies.equals("null") ? 0 : 1);
        }
    }

    @Test
    void aChosenSecretWorksIsHiddenAndSurvivesAReplacement() {
        String secret = UUID.randomUUID().toString();
        Managed token = cluster.plugin().create(TOKEN, "{secretId: '%s'}".formatted(secret));
        assertThat(token.output("secretId")).isInstanceOf(Value.Hidden.class);
        assertThat(token.up("{secretId: '%s', local: true}".formatted(secret)).op())
                .isEqualTo(Step.Op.DELETE_THEN_REPLACE);
        assertThat(api.get("acl/token/" + token.id()).path("SecretID").asText()).isEqualTo(secret);
        assertThat(token.preview("{secretId: '%s', local: true}".formatted(UUID.randomUUID()))
                        .op())
                .isEqualTo(Step.Op.REPLACE);
        assertThat(token.problems("{secretId: 'hunter2'}"))
                .singleElement()
                .asString()
                .contains("must be a UUID")
                .doesNotContain("hunter2");
    }

    @Test
    void aLostReplyLeavesOneToken() {
        String description = unique();
        cluster.relay.intercept(1, request -> request.method().equals("PUT"), AclTokenTest::loseReply);
        Managed token = cluster.plugin().create(TOKEN, "{description: '%s'}".formatted(description));
        assertThat(api.get("acl/tokens"))
                .filteredOn(stored -> stored.path("Description").asText().equals(description))
                .extracting(stored -> stored.path("AccessorID").asText())
                .containsExactly(token.id());
    }

    @Test
    void aLostReplyLeavesTheTokenWithTheChosenId() {
        String accessor = UUID.randomUUID().toString();
        cluster.relay.intercept(1, request -> request.method().equals("PUT"), AclTokenTest::loseReply);

        assertThat(cluster.plugin()
                        .create(TOKEN, "{accessorId: '%s', description: 'chosen'}".formatted(accessor))
                        .id())
                .isEqualTo(accessor);
    }

    @Test
    void aTokenWhoseFateCannotBeLearnedGetsIntoTheState() {
        cluster.relay.intercept((request, consul) -> request.path().startsWith("/v1/acl/token/")
                ? Relay.Answer.text(500, "broken")
                : request.method().equals("PUT") ? loseReply(request, consul) : consul.apply(request));
        Managed token = cluster.plugin().resource(TOKEN);
        assertThatThrownBy(() -> token.up("{description: 'lost'}")).hasMessageContaining("broken");
        assertThat(api.get("acl/token/" + token.id()).path("Description").asText())
                .isEqualTo("lost");
    }

    @Test
    void isReadWithItsSecretOnlyByThoseWhoMayWrite() {
        JsonNode token = api.put("acl/token", "{Local: true, Roles: [{Name: '%s'}]}".formatted(make(api, "role")));
        String query = "{accessorId: %s}".formatted(token.path("AccessorID"));
        String getSecret = "consul:index/getAclTokenSecretId:getAclTokenSecretId";
        Plugin reader = cluster.pluginAllowed("acl = \"read\"");

        Value found = reader.invoke("consul:index/getAclToken:getAclToken", query);
        assertThat(found.get("local").text()).isEqualTo("true");
        assertThat(found.get("roles").get(0).get("id").text())
                .isEqualTo(token.at("/Roles/0/ID").asText());
        Value hidden = reader.invoke(getSecret, query);
        assertThat(hidden.get("secretId").text()
                        + hidden.get("encryptedSecretId").text())
                .isEmpty();
        assertThat(reader.warnings()).singleElement().asString().contains("acl:write");
        assertThat(cluster.plugin().invoke(getSecret, query).get("secretId"))
                .isEqualTo(Json.toValue(token.path("SecretID")).hide());
    }

    @Test
    void theListLeavesOutConsulsOwnTokens() {
        String id = api.put("acl/token", "{}").path("AccessorID").asText();
        var environment = new Environment(
                Map.of("CONSUL_HTTP_ADDR", cluster.relay.address(), "CONSUL_HTTP_TOKEN", ConsulServer.ROOT_TOKEN));
        try (Session<Consul> session =
                Session.open(new ConsulProvider(), Value.empty(), environment, new Redactor(), Siblings.NONE)) {
            assertThat(session.resource(TOKEN).list())
                    .extracting(Listed::name)
                    .contains(id)
                    .doesNotContain("Master Token", "Initial Management Token", "Anonymous Token");
        }
    }

    @Test
    void aTokenWithATimeToLiveIsMadeAnewOnceThatHasPassed() {
        String type = "consul:index/aclToken:AclToken";
        String inputs = "{expirationTtl: '90m', description: 'short'}";
        Managed token = cluster.plugin().create(type, "{expirationTtl: '90m'}");
        token.up(inputs);
        token.refresh();
        String first = token.id();
        assertThat(token.preview(inputs).changes()).isEmpty();
        assertThat(Duration.between(
                        OffsetDateTime.parse(
                                api.get("acl/token/" + first).path("CreateTime").asText()),
                        OffsetDateTime.parse(token.output("expiresAt").text())))
                .isEqualTo(Duration.ofMinutes(90));

        // Consul takes no time under a minute, and forgets a token whose time is up.
        api.delete("acl/token/" + first);
        Managed expired = token.withState(new State(
                first,
                token.state().outputs().with("expiresAt", new Value.Str("2020-01-01T00:00:00Z")),
                token.state().inputs()));

        assertThat(expired.up(inputs).replaces()).isTrue();
        assertThat(api.status("acl/token/" + expired.id())).isEqualTo(200);
    }
}
