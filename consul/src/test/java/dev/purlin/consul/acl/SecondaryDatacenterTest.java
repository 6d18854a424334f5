package dev.purlin.consul.acl;

import static dev.purlin.consul.acl.AclFixtures.POLICY;
import static dev.purlin.consul.acl.AclFixtures.ROLE;
import static dev.purlin.consul.acl.AclFixtures.TOKEN;
import static dev.purlin.consul.acl.AclFixtures.TOKEN_POLICY;
import static dev.purlin.consul.acl.AclFixtures.make;
import static dev.purlin.consul.acl.AclFixtures.names;
import static dev.purlin.consul.acl.AclFixtures.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulProvider;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Tools;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real secondary datacenter, which copies ACL objects from a real primary. */
@OnEachConsul
class SecondaryDatacenterTest {
    private static ConsulServer primary;
    private static ConsulServer secondary;

    @RegisterExtension
    final Cluster cluster = new Cluster(secondary.address());

    @BeforeAll
    static void federate() {
        primary = ConsulServer.start("{}");
        secondary = new ConsulServer("""
                {datacenter: 'dc2', retry_join_wan: ['127.0.0.1:%d'], retry_interval_wan: '200ms',
                 acl: {enable_token_replication: true, tokens: {replication: '%s'}}}
                """.formatted(primary.wanPort(), ConsulServer.ROOT_TOKEN), false).ready();
        Tools.await(
                "replication",
                () -> secondary
                                .api()
                                .get("acl/replication")
                                .path("ReplicatedTokenIndex")
                                .asLong()
                        > 0);
    }

    @AfterAll
    static void stop() {
        secondary.close();
        primary.close();
    }

    @Test
    void eightPoliciesAreInTheStateAndUsableByALocalToken() {
        Plugin plugin = cluster.plugin();
        List<Managed> policies =
                together(Collections.nCopies(8, "{rules: ''}"), inputs -> plugin.create(POLICY, inputs));
        assertThat(policies)
                .allSatisfy(policy -> assertThat(cluster.api.status("acl/policy/" + policy.id()))
                        .isEqualTo(200));

        String fresh = make(primary.api(), "policy");
        Managed token = plugin.create(TOKEN, "{local: true, policies: ['%s']}".formatted(fresh));
        String name = policies.get(0).output("name").text();
        plugin.create(TOKEN_POLICY, "{tokenId: '%s', policy: '%s'}".formatted(token.id(), name));
        assertThat(names(cluster.api.get("acl/token/" + token.id()))).containsOnly(fresh, name);
        assertThat(primary.api().status("acl/token/" + token.id())).isIn(403, 404);
        assertThat(plugin.importing(TOKEN, token.id()).output("local").text()).isEqualTo("true");
        token.in(plugin).destroy();
        assertThat(cluster.api.status("acl/token/" + token.id())).isIn(403, 404);
    }

    @Test
    void aReplicaThatNeverCatchesUpIsNeitherMergedOntoNorBelieved() {
        cluster.relay.intercept((request, consul) ->
                request.path().startsWith("/v1/acl/role") && request.query("dc").isEmpty()
                        ? Relay.Answer.text(404, "")
                        : consul.apply(request));
        var environment = Map.of(
                "CONSUL_HTTP_ADDR",
                cluster.relay.address(),
                "CONSUL_HTTP_TOKEN",
                ConsulServer.ROOT_TOKEN,
                "PURLIN_RETRY_TIMEOUT",
                "200ms");
        try (Plugin plugin = Plugin.start(new ConsulProvider(), "{}", environment)) {
            Managed role = plugin.create(ROLE, "{}");
            assertThat(plugin.warnings())
                    .singleElement()
                    .asString()
                    .contains("stored in dc1 but has not been replicated");
            assertThat(role.refresh()).isTrue();
            String policy = make(primary.api(), "policy");
            primary.api().edit("acl/role/" + role.id(), "{Policies: [{Name: '%s'}]}".formatted(policy));
            role.up("{description: 'changed'}");
            assertThat(names(primary.api().get("acl/role/" + role.id()))).contains(policy);
        }
    }

    @Test
    void aTokenThatThePrimaryDoesNotKnowCannotMakeAPolicyLookGone() {
        Managed policy = cluster.plugin().create(POLICY, "{rules: ''}");
        JsonNode local = cluster.api.put("acl/token", "{Local: true, Policies: [{Name: 'global-management'}]}");
        Plugin plugin = cluster.plugin("{token: %s}".formatted(local.path("SecretID")));
        assertThatThrownBy(policy.in(plugin)::refresh).hasMessageContaining("the token is unknown");
        String query = "{name: '%s'}".formatted(policy.output("name").text());
        assertThat(plugin.invoke("consul:index/getAclPolicy:getAclPolicy", query)
                        .get("id")
                        .text())
                .isEqualTo(policy.id());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aConfigEntryIsReadAndGuardedInThePrimary(boolean aclsAreOn) {
        if (!aclsAreOn) {
            cluster.relay.intercept(
                    1,
                    request -> request.path().endsWith("acl/replication"),
                    (request, consul) -> Relay.Answer.text(401, "ACL support disabled"));
        }
        String name = LifecycleSuite.unique();
        String path = "config/service-defaults/" + name;
        String inputs = "{kind: 'service-defaults', name: '" + name + "', configJson: '{\"Protocol\": \"%s\"}'}";
        Managed entry = cluster.plugin().create("consul:index/configEntry:ConfigEntry", inputs.formatted("http"));
        Tools.await("the replica", () -> cluster.api.status(path) == 200);

        entry.up(inputs.formatted("grpc"));

        assertThat(primary.api().get(path).path("Protocol").asText()).isEqualTo("grpc");
        assertThat(cluster.relay.requests())
                .filteredOn(request -> request.path().startsWith("/v1/config"))
                .isNotEmpty()
                .allMatch(request -> request.query("dc").equals(Optional.of("dc1")));
    }

    @Test
    void anIntentionIsReadInThePrimary() {
        String inputs = "{sourceName: 'web', destinationName: '" + LifecycleSuite.unique() + "', action: '%s'}";
        Managed intention = cluster.plugin().create("consul:index/intention:Intention", inputs.formatted("allow"));

        intention.up(inputs.formatted("deny"));

        assertThat(primary.api()
                        .get("connect/intentions/" + intention.id())
                        .path("Action")
                        .asText())
                .isEqualTo("deny");
        assertThat(intention.output("datacenter").text()).isEqualTo("dc2");
    }

    @Test
    void anotherDatacenterForTheProviderMovesWhatIsNotReplicated() {
        String key = LifecycleSuite.unique();
        String inputs = "{keys: [{path: '%s', value: '1', delete: true}]}".formatted(key);
        Plugin before = cluster.plugin();
        Managed keys = before.create("consul:index/keys:Keys", inputs);
        Managed local = before.create(TOKEN, "{local: true}");
        Managed global = before.create(TOKEN, "{}");
        assertThat(keys.in(cluster.plugin("{datacenter: 'dc2'}"))
                        .preview(inputs)
                        .changes())
                .isEmpty();
        Plugin after = cluster.plugin("{datacenter: 'dc1'}");

        assertThat(keys.in(after).up(inputs).changes()).isEqualTo(Map.of("datacenter", "UPDATE_REPLACE"));
        assertThatThrownBy(() -> local.in(after).preview("{local: true}"))
                .hasMessageContaining("only through an agent there");
        assertThat(local.in(after).refresh()).isTrue();
        assertThat(global.in(after).preview("{}").changes()).isEmpty();

        assertThat(primary.api().status("kv/" + key)).isEqualTo(200);
        assertThat(cluster.api.status("kv/" + key)).isEqualTo(404);
    }
}
