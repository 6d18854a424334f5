package dev.purlin.simulator.node;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;

/** {@code /version}, and what {@code /nodes} has about the nodes themselves. */
public final class NodeRoutes {
    private NodeRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        NodeStatus.register(routes);
        cluster.part(NodeCertificates.class).register(routes);
        cluster.part(HostsFiles.class).register(routes);
        cluster.part(NodeConfigs.class).register(routes);
        cluster.part(SystemSettings.class).register(routes);
        cluster.part(TaskRoutes.class).register(routes);
    }
}
