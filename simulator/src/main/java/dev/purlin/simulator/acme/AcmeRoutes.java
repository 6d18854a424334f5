package dev.purlin.simulator.acme;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class AcmeRoutes {
    private AcmeRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
