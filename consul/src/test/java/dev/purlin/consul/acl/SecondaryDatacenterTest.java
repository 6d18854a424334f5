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
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Tools;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A real secondary datacenter, which copies ACL objects from a real primary. */
class SecondaryDatacenterTest {
    private static ConsulServer primary;
    private static ConsulServer secondary;

    @RegisterExtension
    final Cluster cluster = new Cluster(secondary.address());

    @BeforeAll
    static void federate() {
        primary = ConsulServer.start("{connect: {enabled: false}}");
        secondary = new ConsulServer("""
                {datacenter: 'dc2', connect: {enabled: false}, retry_join_wan: ['127.0.0.1:%d'], retry_interval_wan: '200ms',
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
        assertThat(primary.api().status("acl/token/" + token.id())).isEqualTo(403);
        assertThat(plugin.importing(TOKEN, token.id()).output("local").text()).isEqualTo("true");
        token.in(plugin).destroy();
        assertThat(cluster.api.status("acl/token/" + token.id())).isEqualTo(403);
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
}
