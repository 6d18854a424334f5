package dev.purlin.simulator.qemu;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.GuestRoutes;
import dev.purlin.simulator.snapshot.SnapshotRoutes;

/** The routes of virtual machines. */
public final class QemuRoutes {
    private QemuRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        var vms = new Vms(cluster);
        new GuestRoutes(vms).register(routes);
        new SnapshotRoutes(vms).register(routes);
        new VmCreation(vms).register(routes);
        VmUpdate.register(routes, vms);
        new VmDisks(vms).register(routes);
        CloudInit.register(routes, vms);
        Qemu.register(routes, cluster);
        new Agent(vms).register(routes);
    }
}
