package dev.purlin.consul;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Relay;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Shows {@link Fill} on one resource, and that it notices each way in which a value can be lost. */
@OnEachConsul
class FillTest {
    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final Fill policy = ConsulFill.of(cluster, "consul:index/aclPolicy:AclPolicy")
            .with("{rules: 'key \"k{n}\" { policy = \"read\" }'}");

    @Test
    void everyFieldOfAPolicyArrivesAndComesBack() {
        policy.verify();
    }

    @Test
    void noticesAValueUnderAnotherName() {
        assertThatThrownBy(policy.named("{description: 'Name'}")::verify)
                .hasMessageContainingAll("missing from the wire", "description is");
    }

    @Test
    void noticesAValueThatDoesNotComeBack() {
        cluster.relay.intercept((request, consul) -> {
            Relay.Answer answer = consul.apply(request);
            return Relay.Answer.text(answer.status(), answer.body().replace("Datacenters", "Other"));
        });
        assertThatThrownBy(policy::verify).hasMessageContainingAll("after a refresh", "datacenters was");
    }

    @Test
    void noticesAPropertyThatNoVariantFills() {
        assertThatThrownBy(policy.variant("{description: null}")::verify)
                .hasMessageContainingAll("never filled", "description");
    }
}
