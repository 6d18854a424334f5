package dev.purlin.consul.acl;

import static dev.purlin.consul.acl.AclFixtures.RULE;
import static dev.purlin.consul.acl.AclFixtures.makeMethod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.ConsulSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AclBindingRuleTest extends ConsulSuite {
    @Override
    protected Scenario scenario(String name) {
        return new Scenario(RULE, """
                        {authMethod: '%s', description: 'pods', selector: 'serviceaccount.namespace==default',
                         bindType: 'service', bindName: '${serviceaccount.name}'}
                        """.formatted(makeMethod(cluster)))
                .storedAs(rule -> assertThat(api.get("acl/binding-rule/" + rule.id())
                                .path("BindName")
                                .asText())
                        .isEqualTo("${serviceaccount.name}"))
                .updating("{bindName: 'web'}")
                .removing("description", "selector")
                .replacing("{bindType: 'role'}")
                .drifting(rule -> api.edit("acl/binding-rule/" + rule.id(), "{BindName: 'edited'}"))
                .deletedBy(rule -> api.delete("acl/binding-rule/" + rule.id()));
    }

    @Test
    void aLostReplyNeverAdoptsAnEqualRuleThatWasThereBefore() {
        String method = makeMethod(cluster);
        String inputs = "{authMethod: '%s', bindType: 'service', bindName: 'web'}".formatted(method);
        Plugin plugin = cluster.plugin();
        var ids = new ArrayList<>(List.of(plugin.create(RULE, inputs).id()));
        for (Relay.Interceptor fault :
                List.<Relay.Interceptor>of((request, consul) -> Relay.Answer.DROP, AclTokenTest::loseReply)) {
            cluster.relay.intercept(1, request -> request.method().equals("PUT"), fault);
            ids.add(plugin.create(RULE, inputs).id());
        }
        assertThat(api.get("acl/binding-rules?authmethod=" + method).findValuesAsText("ID"))
                .containsExactlyInAnyOrderElementsOf(ids);
    }
}
