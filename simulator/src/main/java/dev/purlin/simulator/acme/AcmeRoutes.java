package dev.purlin.simulator.acme;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. No certificate authority is contacted: every challenge counts as met. */
public final class AcmeRoutes {
    private AcmeRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        cluster.part(Registrations.class).register(routes);
        cluster.part(AcmePlugins.class).register(routes);
        cluster.part(AcmeOrders.class).register(routes);
    }
}
