package dev.purlin.simulator.qemu;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** The routes of this package. */
public final class QemuRoutes {
    private QemuRoutes() {}

    public static void register(Routes routes, Cluster cluster) {}
}
