package dev.purlin.consul.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulProvider;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.consul.acl.AclFixtures;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs in to the real Consul, whose Kubernetes method has the token reviewed by a server of this test. */
@OnEachConsul
class JwtLoginTest {
    private static final String POLICY = "consul:index/aclPolicy:AclPolicy";

    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final Relay kubernetes = new Relay(
            request -> Relay.Answer.json(
                    Props.json(
                            request.path().endsWith("tokenreviews")
                                    ? """
              {kind: 'TokenReview', apiVersion: 'authentication.k8s.io/v1',
               status: {authenticated: true, user: {username: 'system:serviceaccount:default:ci', uid: '1'}}}"""
                                    : "{kind: 'ServiceAccount', apiVersion: 'v1', metadata: {name: 'ci', namespace: 'default', uid: '1'}}")));
    private final String method = LifecycleSuite.unique();

    @BeforeEach
    void addMethod() {
        cluster.api.put(
                "acl/auth-method",
                "{Name: '%s', Type: 'kubernetes', Config: %s}"
                        .formatted(method, AclFixtures.kubernetes(kubernetes.address())));
    }

    @AfterEach
    void stop() {
        kubernetes.close();
    }

    @Test
    void logsInOnceWhenFirstNeededAndOutAtTheEnd() {
        grantManagement();
        try (Plugin plugin = start(
                "bearerToken: '%s', meta: {job: 'nightly'}".formatted(AclFixtures.JWT),
                Map.of("CONSUL_HTTP_TOKEN", "stale"))) {
            assertThat(plugin.resource(POLICY).problems("{rules: ''}")).isEmpty();
            assertThat(cluster.relay.requests()).isEmpty();
            plugin.create(POLICY, "{rules: ''}").destroy();
            assertThat(issued())
                    .singleElement()
                    .matches(token -> token.path("Description").asText().contains("nightly"));
        }
        assertThat(issued()).isEmpty();
    }

    @Test
    void takesAWorkloadIdentityFromTheEnvironment() {
        grantManagement();
        String settings = "useTerraformCloudWorkloadIdentity: true";
        try (Plugin without = start(settings, Map.of());
                Plugin with = start(settings, Map.of("TFC_WORKLOAD_IDENTITY_TOKEN", AclFixtures.JWT))) {
            assertThatThrownBy(() -> without.create(POLICY, "{rules: ''}"))
                    .hasMessageContaining("TFC_WORKLOAD_IDENTITY_TOKEN");
            assertThat(with.create(POLICY, "{rules: ''}").exists()).isTrue();
        }
    }

    @Test
    void aFailedLoginSaysWhyAndMakesNothingLookGone() {
        Managed policy = cluster.plugin().create(POLICY, "{rules: ''}");
        try (Plugin plugin = start("bearerToken: '%s'".formatted(AclFixtures.JWT), Map.of())) {
            assertThatThrownBy(policy.in(plugin)::refresh).hasMessageContaining("no binding rule matches");
            cluster.api.delete("acl/auth-method/" + method);
            assertThatThrownBy(policy.in(plugin)::refresh).hasMessageContaining("no such auth method");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"refresh", "update", "delete"})
    void aNewTokenIsWaitedForAndMakesNothingLookGone(String action) {
        grantManagement();
        Managed created = cluster.plugin().create(POLICY, "{rules: ''}");
        String path = "acl/policy/" + created.id();
        var refusals = new AtomicInteger();
        cluster.relay.intercept(
                3,
                request -> request.path().matches("/v1/acl/(policy|token)/.*")
                        && (!action.equals("update") || request.method().equals("PUT")),
                (request, consul) -> {
                    refusals.incrementAndGet();
                    return request.method().equals("DELETE")
                            ? Relay.Answer.text(404, "Cannot find policy to delete")
                            : Relay.Answer.text(403, "ACL not found");
                });

        try (Plugin plugin = start("bearerToken: '%s'".formatted(AclFixtures.JWT), Map.of())) {
            Managed policy = created.in(plugin);
            switch (action) {
                case "refresh" -> assertThat(policy.refresh()).isTrue();
                case "update" -> policy.up("{rules: '', description: 'update'}");
                default -> policy.destroy();
            }
        }

        assertThat(refusals).hasValue(3);
        assertThat(cluster.api.status(path) == 200).isEqualTo(!action.equals("delete"));
    }

    @Test
    void aTokenThatNeverArrivesFailsTheRun() {
        grantManagement();
        cluster.relay.intercept((request, consul) ->
                request.method().equals("PUT") ? Relay.Answer.text(403, "ACL not found") : consul.apply(request));

        try (Plugin plugin =
                start("bearerToken: '%s'".formatted(AclFixtures.JWT), Map.of("PURLIN_RETRY_TIMEOUT", "100ms"))) {
            assertThatThrownBy(() -> plugin.create(POLICY, "{rules: ''}")).hasMessageContaining("the token is unknown");
        }
    }

    private void grantManagement() {
        cluster.api.put("acl/role", "{Name: '%s', Policies: [{Name: 'global-management'}]}".formatted(method));
        cluster.api.put(
                "acl/binding-rule", "{AuthMethod: '%s', BindType: 'role', BindName: '%s'}".formatted(method, method));
    }

    private Plugin start(String settings, Map<String, String> environment) {
        return Plugin.start(
                new ConsulProvider(),
                "{address: '%s', authJwt: {authMethod: '%s', %s}}".formatted(cluster.relay.address(), method, settings),
                environment);
    }

    private JsonNode issued() {
        return cluster.api.get("acl/tokens?authmethod=" + method);
    }
}
