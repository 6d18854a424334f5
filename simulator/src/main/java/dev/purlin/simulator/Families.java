package dev.purlin.simulator;

import dev.purlin.simulator.access.AccessRoutes;
import dev.purlin.simulator.acme.AcmeRoutes;
import dev.purlin.simulator.apt.AptRoutes;
import dev.purlin.simulator.backup.Backups;
import dev.purlin.simulator.backup.DumpRoutes;
import dev.purlin.simulator.content.ContentRoutes;
import dev.purlin.simulator.content.Contents;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.firewall.FirewallRoutes;
import dev.purlin.simulator.ha.HaRoutes;
import dev.purlin.simulator.hardware.HardwareRoutes;
import dev.purlin.simulator.jobs.JobRoutes;
import dev.purlin.simulator.lxc.LxcRoutes;
import dev.purlin.simulator.network.NetworkRoutes;
import dev.purlin.simulator.node.NodeRoutes;
import dev.purlin.simulator.overview.ClusterRoutes;
import dev.purlin.simulator.pool.PoolRoutes;
import dev.purlin.simulator.qemu.QemuRoutes;
import dev.purlin.simulator.realm.RealmRoutes;
import dev.purlin.simulator.sdn.Networks;
import dev.purlin.simulator.sdn.SdnRoutes;
import dev.purlin.simulator.storage.StorageRoutes;

/** Every family of routes. */
final class Families {
    private Families() {}

    static Routes routes(Cluster cluster) {
        var routes = new Routes(cluster);
        cluster.part(Contents.class).describeBackupsWith(cluster.part(Backups.class));
        AccessRoutes.register(routes, cluster);
        AcmeRoutes.register(routes, cluster);
        AptRoutes.register(routes, cluster);
        ClusterRoutes.register(routes, cluster);
        ContentRoutes.register(routes, cluster);
        DumpRoutes.register(routes, cluster);
        FirewallRoutes.register(routes, cluster);
        HaRoutes.register(routes, cluster);
        HardwareRoutes.register(routes, cluster);
        JobRoutes.register(routes, cluster);
        LxcRoutes.register(routes, cluster);
        NetworkRoutes.register(routes, cluster, cluster.part(Networks.class)::interfaces);
        NodeRoutes.register(routes, cluster);
        cluster.part(PoolRoutes.class).register(routes);
        QemuRoutes.register(routes, cluster);
        RealmRoutes.register(routes, cluster);
        SdnRoutes.register(routes, cluster);
        StorageRoutes.register(routes, cluster);
        return routes;
    }
}
