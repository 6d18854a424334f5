package dev.purlin.simulator.storage;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** Storage definitions, and the ZFS and Ceph pools behind them. */
public final class StorageRoutes {
    private StorageRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        cluster.part(Definitions.class).register(routes);
        cluster.part(ZfsPools.class).register(routes);
        cluster.part(Ceph.class).register(routes);
    }
}
