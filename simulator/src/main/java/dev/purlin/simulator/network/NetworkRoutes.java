package dev.purlin.simulator.network;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class NetworkRoutes {
    private NetworkRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
