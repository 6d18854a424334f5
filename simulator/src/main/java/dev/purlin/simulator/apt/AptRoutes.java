package dev.purlin.simulator.apt;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class AptRoutes {
    private AptRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        cluster.part(AptSources.class).register(routes);
    }
}
