package dev.purlin.proxmox;

import dev.purlin.proxmox.host.Visit;
import dev.purlin.simulator.Fault;
import dev.purlin.simulator.Faults;
import dev.purlin.testkit.FaultPlan;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Plugin;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The lifecycle suite on a Proxmox VE. Its steps share one cluster, and each other test has its own. */
public abstract class ProxmoxSuite extends LifecycleSuite {
    @RegisterExtension
    protected final Cluster cluster;

    protected final Outsider api;

    protected ProxmoxSuite() {
        this(Cluster.start());
    }

    protected ProxmoxSuite(Cluster cluster) {
        this.cluster = cluster;
        this.api = cluster.api;
    }

    @Override
    protected Plugin start() {
        cluster.visit().ifPresent(Visit::settle);
        return cluster.plugin();
    }

    @Override
    protected Plugin start(FaultPlan plan) {
        Faults faults = cluster.faults();
        faults.beforeRequest(method -> plan.next(!method.equals("GET")).ifPresent(kind -> {
            Fault fault = faults.on(method, ".*");
            switch (kind) {
                case TOO_MANY_REQUESTS -> fault.reply(429, "Too Many Requests");
                case UNAVAILABLE -> fault.reply(503, "Service Unavailable");
                case NO_LEADER -> fault.reply(500, "cluster not ready - no quorum?");
                case RESET -> fault.drop();
                case LOST_REPLY -> fault.afterHandler().drop();
                case CUT_REPLY -> fault.afterHandler().cut();
                case STALL -> fault.afterHandler().stall(FaultPlan.PATIENCE.multipliedBy(2));
            }
        }));
        plan.variables().forEach(cluster::with);
        Plugin plugin = cluster.plugin();
        cluster.with("PURLIN_REQUEST_TIMEOUT", "").with("PURLIN_RETRY_TIMEOUT", cluster.retryTimeout());
        return plugin;
    }

    @Override
    protected void about(String token) {
        cluster.visit().ifPresent(visit -> visit.about(token));
    }

    @Override
    protected void withOddText(Runnable requests) {
        cluster.allowInvalidValues(requests);
    }

    @Override
    protected long writes() {
        return cluster.writes().size();
    }
}
