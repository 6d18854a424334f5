package dev.purlin.simulator.storage;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class StorageRoutes {
    private StorageRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
