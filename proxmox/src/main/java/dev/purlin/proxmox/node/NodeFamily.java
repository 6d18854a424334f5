package dev.purlin.proxmox.node;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class NodeFamily {
    private NodeFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:index/hosts:Hosts", Hosts.class, HostsFiles::new);
        registry.function("proxmoxve:index/getHosts:getHosts", GetHosts.class, GetHosts.Result.class, GetHosts::find);
    }
}
