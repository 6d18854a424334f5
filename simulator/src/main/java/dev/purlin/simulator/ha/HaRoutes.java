package dev.purlin.simulator.ha;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class HaRoutes {
    private HaRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
