package dev.purlin.consul;

import static dev.purlin.testkit.LifecycleSuite.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnEachConsul
class PreflightTest {
    private static final String POLICY = "consul:index/aclPolicy:AclPolicy";
    private static final String ROLE = "consul:index/aclRole:AclRole";
    private static final String SERVICE = "consul:index/service:Service";

    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final String name = unique();

    private List<String> findings(Plugin plugin, String type, String inputs) {
        plugin.resource("consul:index/" + Character.toLowerCase(type.charAt(0)) + type.substring(1) + ":" + type)
                .preview(inputs.replace("NAME", name));
        return plugin.preflight();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        AclRole                 | {policies: ['global-managment']}                       | policies names the ACL policy global-managment, which does not exist; did you mean global-management?
        AclToken                | {roles: ['NAME']}                                      | roles names the ACL role
        AclBindingRule          | {authMethod: 'NAME', bindType: 'service', bindName: 'a'} | authMethod names the auth method
        AclRolePolicyAttachment | {roleId: '11111111-1111-1111-1111-111111111111', policy: 'global-management'} | roleId names the ACL role 1111
        Service                 | {name: 'web', node: 'NAME'}                            | node names the node
        NetworkArea             | {peerDatacenter: 'dc2'}                                | network areas need Consul Enterprise
        """)
    void whatIsMissingIsNamed(String type, String inputs, String finding) {
        assertThat(findings(cluster.plugin(), type, inputs))
                .singleElement()
                .asString()
                .contains(finding);
        assertThatThrownBy(() -> findings(cluster.plugin("{preflight: 'fail'}"), type, inputs))
                .hasMessageContaining(finding);
        assertThat(findings(cluster.plugin("{preflight: 'off'}"), type, inputs)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        KeyPrefix   | {pathPrefix: 'NAME/', subkeys: {'open/a': '1', b: '2'}}      | needs key:write on NAME/b,
        Keys        | {keys: [{path: 'NAME/b', value: '1'}]}                       | needs key:write on NAME/b,
        Keys        | {keys: [{path: 'hidden/NAME', value: '1'}]}                  | key:
        Node        | {name: 'NAME', address: '192.0.2.1'}                         | name needs node:write on NAME,
        ConfigEntry | {kind: 'service-defaults', name: 'NAME'}                     | name needs service:write on NAME,
        ConfigEntry | {kind: 'proxy-defaults', name: 'global'}                     | needs mesh:write
        Intention   | {sourceName: 'a', destinationName: 'NAME', action: 'allow'}  | destinationName needs intention:write on NAME,
        """)
    void aRightThatTheTokenLacksIsNamed(String type, String inputs, String finding) {
        Plugin plugin = cluster.pluginAllowed("""
            key_prefix "NAME/" { policy = "read" }
            key_prefix "NAME/open/" { policy = "write" }
            node_prefix "" { policy = "read" }
            service_prefix "" { policy = "read" }
            operator = "read"
            """.replace("NAME", name));

        assertThat(findings(plugin, type, inputs)).singleElement().asString().contains(finding.replace("NAME", name));
    }

    @Test
    void aFeatureIsHeldAgainstTheAgentsVersion() {
        Cluster.assumeBefore("1.9");
        assumeTrue(Backend.now() != Backend.AS_CURRENT);

        assertThat(findings(cluster.plugin(), "AclRole", "{templatedPolicies: [{templateName: 'builtin/dns'}]}"))
                .singleElement()
                .asString()
                .startsWith("templatedPolicies needs Consul 1.17 or later, and this is Consul 1.");
        assertThat(findings(cluster.plugin(), "ConfigEntry", "{kind: 'mesh', name: 'mesh'}"))
                .singleElement()
                .asString()
                .startsWith("kind needs Consul 1.10");
    }

    @Test
    void whatAnEarlierResourceWillMakeCountsAsThere() {
        Plugin plugin = cluster.plugin();
        plugin.resource(POLICY, "policy").preview("{name: '%s', rules: ''}".formatted(name));
        plugin.resource("consul:index/node:Node", "node").preview("{name: '%s', address: '192.0.2.1'}".formatted(name));
        plugin.resource(ROLE, "role").preview("{policies: ['%s']}".formatted(name));
        plugin.resource(SERVICE, "service").preview("{node: '%s'}".formatted(name));

        assertThat(plugin.preflight()).isEmpty();
    }

    @Test
    void aReplacementThatWouldFailKeepsTheToken() {
        String inputs = "{accessorId: '" + UUID.randomUUID() + "', local: %s, policies: ['%s']}";
        Managed token =
                cluster.plugin().create("consul:index/aclToken:AclToken", inputs.formatted(false, "global-management"));

        assertThatThrownBy(() -> token.up(inputs.formatted(true, "global-managment")))
                .hasMessageContainingAll("nothing is deleted", "did you mean global-management?");
        assertThat(token.refresh()).isTrue();
    }

    @Test
    void aRuleThatConsulIgnoresIsFlaggedInEveryRunAndStillDeploys() {
        String inputs = "{rules: 'key_prefx \"secret/\" { policy = \"deny\" }'}";
        Managed policy = cluster.plugin().create(POLICY, inputs);
        Plugin later = cluster.plugin();
        cluster.relay.forget();
        policy.in(later).preview(inputs);

        assertThat(later.preflight())
                .containsExactly(
                        "rules line 1: key_prefx is no kind of rule, so Consul ignores it; did you mean key_prefix?");
        assertThat(cluster.relay.requests()).isEmpty();
        assertThat(policy.in(cluster.plugin("{preflight: 'fail'}")).problems(inputs))
                .hasSize(1);
    }

    @Test
    void aLookThatFailsDoesNotStopTheDeployment() {
        var struck = new AtomicBoolean();
        cluster.relay.intercept((request, consul) -> {
            struck.compareAndSet(false, request.path().contains("/internal/"));
            return request.path().contains("/internal/") ? Relay.Answer.DROP : consul.apply(request);
        });
        Value subkeys =
                Records.toValue(IntStream.range(0, 100).boxed().collect(Collectors.toMap(i -> "k" + i, i -> "v")));
        cluster.plugin()
                .resource("consul:index/keyPrefix:KeyPrefix")
                .up(Props.of("{pathPrefix: '%s/'}".formatted(name)).with("subkeys", subkeys));

        assertThat(struck).isTrue();
        assertThat(cluster.api.get("kv/" + name + "/?keys")).hasSize(100);
    }
}
