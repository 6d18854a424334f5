package dev.purlin.proxmox.cluster;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class ClusterFamily {
    private ClusterFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:cluster/options:Options", ClusterOptions.class, OptionsFile::new);
        registry.resource("proxmoxve:metrics/server:Server", MetricsServer.class, MetricsServers::new);
        registry.filledFunction(
                "proxmoxve:metrics/getServer:getServer",
                GetMetricsServer.class,
                GetMetricsServer.Result.class,
                GetMetricsServer::find);
    }
}
