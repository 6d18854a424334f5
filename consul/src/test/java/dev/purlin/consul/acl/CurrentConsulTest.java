package dev.purlin.consul.acl;

import static dev.purlin.consul.acl.AclFixtures.METHOD;
import static dev.purlin.consul.acl.AclFixtures.POLICY;
import static dev.purlin.consul.acl.AclFixtures.ROLE;
import static dev.purlin.consul.acl.AclFixtures.RULE;
import static dev.purlin.consul.acl.AclFixtures.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.standin.Acls;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Every field, and the replies of newer servers, on the stand-in. */
class CurrentConsulTest {
    @RegisterExtension
    final Cluster cluster = Cluster.of(Acls.install(new StandIn()));

    private final Api api = cluster.api;

    @Test
    void everyFieldOfAPolicy() {
        ConsulFill.of(cluster, POLICY).verify();
    }

    @Test
    void everyFieldOfARole() {
        // An import spells policies as IDs.
        linking(ROLE).unreadable("policies").verify();
    }

    @Test
    void everyFieldOfAToken() {
        linking(TOKEN)
                .with(
                        "{accessorId: '00000000-0000-4000-8000-00000000000{n}', secretId: '11111111-0000-4000-8000-00000000000{n}'}")
                .named("{accessorId: 'AccessorID', secretId: 'SecretID'}")
                .except("the server turns it into expirationTime; see AclTokenTest", "expirationTtl")
                .verify();
    }

    @Test
    void everyFieldOfAnAuthMethod() {
        ConsulFill.of(cluster, METHOD)
                .exclusive("config", "configJson")
                .freeText("config")
                .named("{maxTokenTtl: 'MaxTokenTTL', configJson: 'Config'}")
                .verify();
    }

    @Test
    void everyFieldOfABindingRule() {
        api.put("acl/auth-method?ns=team&partition=east", "{Name: 'sso', Type: 'jwt'}");
        ConsulFill.of(cluster, RULE)
                .with("{authMethod: 'sso', bindType: 'templated-policy', namespace: 'team', partition: 'east'}")
                .verify();
    }

    @Test
    void anObjectThatAnswers404IsGoneAndDeletingItSucceeds() {
        Plugin plugin = cluster.plugin();
        Managed token = plugin.create(TOKEN, "{}");
        api.delete("acl/token/" + token.id());
        token.in(plugin).destroy();
        assertThat(token.refresh()).isFalse();
    }

    @Test
    void anUpdateKeepsFieldsThatWeDoNotKnow() {
        Managed policy = cluster.plugin().create(POLICY, "{rules: ''}");
        cluster.relay.intercept((request, consul) -> {
            var known = new Relay.Asked(
                    request.method(),
                    request.target(),
                    request.headers(),
                    request.body().replace("\"Future\":1,", ""));
            return Relay.Answer.text(200, consul.apply(known).body().replaceFirst("\\{", "{\"Future\":1,"));
        });
        cluster.relay.forget();
        policy.up("{rules: '', description: 'changed'}");
        assertThat(cluster.relay.writes())
                .singleElement()
                .matches(write -> write.json().has("Future"));
    }

    @Test
    void lookupsReportTheNewerFields() {
        JsonNode token = api.put("acl/token", """
                {NodeIdentities: [{NodeName: 'n', Datacenter: 'dc1'}], TemplatedPolicies: [
                  {TemplateName: 'builtin/service', TemplateVariables: {Name: 'web'}}, {TemplateName: 'builtin/dns'}]}""");
        Value found = cluster.plugin()
                .invoke("consul:index/getAclToken:getAclToken", "{accessorId: %s}".formatted(token.path("AccessorID")));
        assertThat(found.get("nodeIdentities")).isEqualTo(Props.of("[{nodeName: 'n', datacenter: 'dc1'}]"));
        assertThat(found.get("templatedPolicies")).isEqualTo(Props.of("""
                [{templateName: 'builtin/service', templateVariables: [{name: 'web'}], datacenters: []},
                 {templateName: 'builtin/dns', templateVariables: [], datacenters: []}]"""));
    }

    private Fill linking(String token) {
        for (String kind : List.of("policy", "role")) {
            for (String name : List.of("-a", "-b")) {
                api.put("acl/" + kind + "?ns=team&partition=east", "{Name: '%s'}".formatted(kind + name));
            }
        }
        return ConsulFill.of(cluster, token)
                .with(
                        "{policies: ['policy-a', 'policy-b'], roles: ['role-a', 'role-b'], namespace: 'team', partition: 'east'}")
                .named("{policies: 'Policies.*.Name', roles: 'Roles.*.Name'}");
    }
}
