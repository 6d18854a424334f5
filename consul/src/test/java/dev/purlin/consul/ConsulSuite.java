package dev.purlin.consul;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.client.LeastRules;
import dev.purlin.consul.client.Right;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.FaultPlan;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The lifecycle suite on a Consul: the real one, unless a subclass gives another. */
@OnEachConsul
public abstract class ConsulSuite extends LifecycleSuite {
    private static final String NEWER = "\"Newer\":1";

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
        return cluster.hurriedPlugin();
    }

    @Override
    protected Plugin start(FaultPlan faults) {
        cluster.relay.intercept((request, consul) -> faults.next(isWrite(request))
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
                    case LATE_REFUSAL -> {
                        Relay.Answer unused = consul.apply(request);
                        yield Relay.Answer.text(500, FaultPlan.REFUSAL);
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

    /** The stand-in has no ACLs. */
    @Override
    protected Optional<Plugin> startAllowed(List<Need> needs) {
        var least = new LeastRules();
        needs.stream()
                .filter(Right.class::isInstance)
                .forEach(need -> least.add((Right) need, name -> Optional.empty()));
        return cluster.isStandIn ? Optional.empty() : Optional.of(cluster.pluginAllowed(least.text()));
    }

    /** Consul replaces an object whole, so a write must bring the field back. It is taken out again on the way. */
    @Override
    protected void withUnknownField(Runnable update) {
        var kept = new CopyOnWriteArrayList<Boolean>();
        cluster.relay.intercept((request, consul) -> {
            if (isWrite(request)) {
                kept.add(request.body().contains(NEWER));
            }
            Relay.Answer answer = consul.apply(new Relay.Asked(
                    request.method(),
                    request.target(),
                    request.headers(),
                    request.body().replaceAll(NEWER + ",|," + NEWER, "")));
            return new Relay.Answer(
                    answer.status(),
                    answer.headers(),
                    answer.body().replaceAll("\"(ModifyIndex|PeerDatacenter|consumers)\"\\s*:", NEWER + ",$0"));
        });
        update.run();
        cluster.relay.intercept((request, consul) -> consul.apply(request));
        assertThat(kept).as("whether each write has the field").contains(true);
    }

    @Override
    protected long writes() {
        return cluster.relay.requests().stream().filter(ConsulSuite::isWrite).count();
    }

    /** A transaction is a PUT even when it only reads, and neither a lock nor a question about rights changes an object. */
    private static boolean isWrite(Relay.Asked request) {
        if (request.path().equals("/v1/txn")) {
            return request.json().findValuesAsText("Verb").stream().anyMatch(verb -> !verb.startsWith("get"));
        }
        return !request.method().equals("GET")
                && !request.path().matches("/v1/(session|kv/purlin/locks|internal/acl)/.*");
    }
}
