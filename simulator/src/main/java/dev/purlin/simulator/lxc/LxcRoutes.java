package dev.purlin.simulator.lxc;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class LxcRoutes {
    private LxcRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
