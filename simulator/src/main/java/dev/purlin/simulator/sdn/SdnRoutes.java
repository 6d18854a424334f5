package dev.purlin.simulator.sdn;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class SdnRoutes {
    private SdnRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        new Zones(cluster).register(routes);
        cluster.part(Vnets.class).register(routes);
        new Subnets(cluster).register(routes);
        new Applying(cluster).register(routes);
        if (cluster.majorVersion() >= 9) {
            new Fabrics(cluster).register(routes);
        }
    }
}
