package dev.purlin.simulator.sdn;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class SdnRoutes {
    private SdnRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
