package dev.purlin.consul.acl;

import static dev.purlin.consul.acl.AclFixtures.ROLE;
import static dev.purlin.consul.acl.AclFixtures.make;
import static dev.purlin.consul.acl.AclFixtures.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class AclRoleTest extends ConsulSuite {
    @Override
    protected Scenario scenario(String name) {
        String policy =
                api.put("acl/policy", "{Name: '%s'}".formatted(name)).path("ID").asText();
        return new Scenario(ROLE, """
                        {name: '%s', description: 'web', policies: ['%s'],
                         serviceIdentities: [{serviceName: 'web', datacenters: ['dc2', 'dc1']}, {serviceName: 'db'}]}
                        """.formatted(name, policy))
                .storedAs(role -> {
                    JsonNode stored = api.get("acl/role/" + role.id());
                    assertThat(names(stored.path("Policies"))).containsExactly(name);
                    assertThat(stored.findValuesAsText("ServiceName")).containsOnly("web", "db");
                })
                .updating("{name: '%s-renamed', policies: ['%s', '%s']}".formatted(name, name, make(api, "policy")))
                .removing("description", "policies", "serviceIdentities")
                .replacing("{namespace: 'default'}")
                .drifting(role -> api.edit("acl/role/" + role.id(), "{Policies: []}"))
                .deletedBy(role -> api.delete("acl/role/" + role.id()));
    }

    @Test
    void identitiesThatConsulMergesAreNoChange() {
        String inputs =
                "{serviceIdentities: [{serviceName: 'a', datacenters: ['x']}, {serviceName: 'a', datacenters: ['y']}]}";
        Managed role = cluster.plugin().create(ROLE, inputs);
        role.refresh();
        assertThat(role.preview(inputs).changes()).isEmpty();
    }

    @Test
    void aNewerFieldNamesTheConsulThatItNeeds() {
        Cluster.assumeBefore("1.8");
        assertThatThrownBy(
                        () -> cluster.plugin().create(ROLE, "{nodeIdentities: [{nodeName: 'n', datacenter: 'dc1'}]}"))
                .hasMessageContainingAll("nodeIdentities", "Consul 1.8.1");
    }

    @Test
    void aLostReplyAdoptsOnlyWhatWasSent() {
        String taken = make(api, "role");
        Predicate<Relay.Asked> creates = request -> request.method().equals("PUT");
        cluster.relay.intercept(1, creates, AclTokenTest::loseReply);
        Managed clashing = cluster.plugin().resource(ROLE);
        assertThatThrownBy(() -> clashing.up("{name: '%s', description: 'ours'}".formatted(taken)))
                .hasMessageContaining("already exists");
        assertThat(clashing.exists()).isFalse();

        cluster.relay.intercept(1, creates, AclTokenTest::loseReply);
        Managed role = cluster.plugin().create(ROLE, "{policies: ['%s']}".formatted(make(api, "policy")));
        assertThat(api.get("acl/role/name/" + role.output("name").text())
                        .path("ID")
                        .asText())
                .isEqualTo(role.id());
    }

    @Test
    void isFoundByName() {
        JsonNode policy = api.put("acl/policy", "{Name: '%s'}".formatted(unique()));
        String name = unique();
        String id = api.put(
                        "acl/role",
                        "{Name: '%s', Policies: [{ID: %s}], ServiceIdentities: [{ServiceName: 'web'}]}"
                                .formatted(name, policy.path("ID")))
                .path("ID")
                .asText();
        assertThat(cluster.plugin().invoke("consul:index/getAclRole:getAclRole", "{name: '%s'}".formatted(name)))
                .isEqualTo(Props.of("""
                        {id: '%s', name: '%s', description: '', policies: [{id: %s, name: %s}], nodeIdentities: [],
                         serviceIdentities: [{serviceName: 'web', datacenters: []}], templatedPolicies: []}
                        """.formatted(id, name, policy.path("ID"), policy.path("Name"))));
    }
}
