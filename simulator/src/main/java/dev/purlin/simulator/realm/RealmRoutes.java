package dev.purlin.simulator.realm;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class RealmRoutes {
    private RealmRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
