package dev.purlin.simulator.jobs;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The jobs that run on a schedule. They are stored and never run. */
public final class JobRoutes {
    private JobRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        new BackupRoutes(cluster).register(routes);
        new ReplicationRoutes(cluster).register(routes);
    }
}
