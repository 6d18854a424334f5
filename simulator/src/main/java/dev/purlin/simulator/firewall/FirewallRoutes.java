package dev.purlin.simulator.firewall;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class FirewallRoutes {
    private FirewallRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
