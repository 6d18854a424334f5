package dev.purlin.simulator.content;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class ContentRoutes {
    private ContentRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
