package dev.purlin.consul.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AclPolicyTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/aclPolicy:AclPolicy";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN,
                        "{name: '%s', description: 'reads', rules: 'acl = \"read\"', datacenters: ['dc2', 'dc1']}"
                                .formatted(name))
                .storedAs(policy -> {
                    JsonNode stored = api.get("acl/policy/" + policy.id());
                    assertThat(stored.path("Name").asText()).isEqualTo(name);
                    assertThat(stored.path("Description").asText()).isEqualTo("reads");
                    assertThat(stored.path("Rules").asText()).isEqualTo("acl = \"read\"");
                    assertThat(stored.path("Datacenters"))
                            .extracting(JsonNode::asText)
                            .containsOnly("dc1", "dc2");
                })
                .updating("{name: '%s-renamed', rules: 'acl = \"write\"'}".formatted(name))
                .removing("description", "datacenters")
                .replacing("{namespace: 'default'}")
                .drifting(policy -> api.edit("acl/policy/" + policy.id(), "{Rules: 'operator = \"read\"'}"))
                .deletedBy(policy -> api.delete("acl/policy/" + policy.id()));
    }

    @Test
    void aRevokedTokenDoesNotMakeThePolicyLookGone() {
        JsonNode token = Cluster.server().token("acl = \"write\"");
        Plugin plugin =
                cluster.plugin("{token: '%s'}".formatted(token.path("SecretID").asText()));
        Managed policy = plugin.create(TOKEN, "{rules: ''}");
        api.delete("acl/token/" + token.path("AccessorID").asText());

        assertThatThrownBy(policy::refresh).hasMessageContaining("unknown, expired or revoked");
        assertThatThrownBy(policy::destroy).hasMessageContaining("unknown, expired or revoked");
    }

    @ParameterizedTest
    @ValueSource(strings = {AclFixtures.ROLE, AclFixtures.TOKEN})
    void aRevokedTokenDoesNotMakeOtherDeletesSucceed(String type) {
        JsonNode token = Cluster.server().token("acl = \"write\"");
        Managed object =
                cluster.plugin("{token: %s}".formatted(token.path("SecretID"))).create(type, "{}");
        api.delete("acl/token/" + token.path("AccessorID").asText());

        assertThatThrownBy(object::destroy).hasMessageContaining("unknown, expired or revoked");
    }

    @Test
    void rulesFromAFileWithAByteOrderMarkWork() {
        String inputs = "{rules: %s}".formatted(Props.quote("\uFEFFacl = \"read\"\r\n"));
        Managed policy = cluster.plugin().create(TOKEN, inputs);
        policy.refresh();

        assertThat(api.get("acl/policy/" + policy.id()).path("Rules").asText()).isEqualTo("acl = \"read\"\r\n");
        assertThat(policy.preview(inputs).changes()).isEmpty();
    }

    @Test
    void isFoundByName() {
        Plugin plugin = cluster.plugin();
        Managed policy = plugin.create(TOKEN, "{rules: 'acl = \"read\"'}");

        Value found = plugin.invoke(
                "consul:index/getAclPolicy:getAclPolicy",
                "{name: '%s'}".formatted(policy.output("name").text()));

        assertThat(found)
                .isEqualTo(Props.of("{id: '%s', name: '%s', description: '', rules: 'acl = \"read\"', datacenters: []}"
                        .formatted(policy.id(), policy.output("name").text())));
    }
}
