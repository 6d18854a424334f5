package dev.purlin.consul;

import dev.purlin.kit.Operation;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.FaultPlan;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The lifecycle suite on a Consul: the real one, unless a subclass gives another. */
@OnEachConsul
public abstract class ConsulSuite extends LifecycleSuite {
    @RegisterExtension
    protected final Cluster cluster;

    protected final Api api;

    protected ConsulSuite() {
        this(Cluster.real());
    }

    protected ConsulSuite(Cluster cluster) {
        this.cluster = cluster;
        this.api = cluster.api;
    }

    @Override
    protected Plugin start() {
        return cluster.plugin();
    }

    @Override
    protected Plugin start(FaultPlan faults) {
        cluster.relay.intercept((request, consul) -> faults.next(
                        !request.method().equals("GET"))
                .map(fault -> switch (fault) {
                    case TOO_MANY_REQUESTS -> Relay.Answer.text(429, "");
                    case UNAVAILABLE ->
                        Relay.Answer.text(
                                503,
                                "rate limit exceeded for operation that can only be performed by the leader, try again later");
                    case NO_LEADER -> Relay.Answer.text(500, "No cluster leader");
                    case RESET -> Relay.Answer.DROP;
                    case LOST_REPLY -> {
                        Relay.Answer unused = consul.apply(request);
                        yield Relay.Answer.DROP;
                    }
                    case CUT_REPLY -> consul.apply(request).cut();
                    case STALL -> {
                        Operation.sleep(FaultPlan.PATIENCE.multipliedBy(2));
                        yield Relay.Answer.DROP;
                    }
                })
                .orElseGet(() -> consul.apply(request)));
        return cluster.plugin("{}", faults.variables());
    }

    @Override
    protected long writes() {
        // A transaction is a PUT even when it only reads.
        return cluster.relay.writes().stream()
                .filter(request -> !request.path().equals("/v1/txn")
                        || request.json().findValuesAsText("Verb").stream().anyMatch(verb -> !verb.startsWith("get")))
                .count();
    }
}
