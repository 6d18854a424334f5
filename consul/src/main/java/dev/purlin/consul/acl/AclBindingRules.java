package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Create;
import dev.purlin.kit.Need;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

final class AclBindingRules extends Documents<AclBindingRule> {
    AclBindingRules(Consul consul) {
        super(consul, Kind.BINDING_RULE, AclBindingRule.class, List.of());
    }

    /** Rules have no name and may be alike, so after a lost reply ours is the match that was not there before. */
    @Override
    String insert(Store store, Create<AclBindingRule> create, ObjectNode body) {
        AclBindingRule rule = create.declared();
        return store.inTurn(rule.authMethod(), () -> {
            Set<String> earlier = store.list().stream().map(kind::keyOf).collect(Collectors.toSet());
            return kind.keyOf(store.create(
                    body,
                    () -> store.list().stream()
                            .filter(live -> !earlier.contains(kind.keyOf(live)) && matches(live, rule))
                            .findFirst()));
        });
    }

    @Override
    List<Need> references(AclBindingRule rule) {
        return List.of(new Store(consul.in(rule), Kind.AUTH_METHOD).existence("authMethod", rule.authMethod()));
    }
}
