package dev.purlin.simulator.overview;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class ClusterRoutes {
    private ClusterRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        cluster.part(Overview.class).register(routes);
        cluster.part(OptionRoutes.class).register(routes);
        cluster.part(MetricServers.class).register(routes);
    }
}
