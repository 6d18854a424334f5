package dev.purlin.simulator.hardware;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class HardwareRoutes {
    private HardwareRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
