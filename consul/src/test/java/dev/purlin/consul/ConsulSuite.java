package dev.purlin.consul;

import dev.purlin.testkit.Api;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Plugin;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The lifecycle suite on a Consul: the real one, unless a subclass gives another. */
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
    protected long writes() {
        // A transaction is a PUT even when it only reads.
        return cluster.relay.writes().stream()
                .filter(request -> !request.path().equals("/v1/txn")
                        || request.json().findValuesAsText("Verb").stream().anyMatch(verb -> !verb.startsWith("get")))
                .count();
    }
}
