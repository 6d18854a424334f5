package dev.purlin.proxmox;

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
        return cluster.plugin();
    }

    @Override
    protected long writes() {
        return cluster.writes().size();
    }
}
