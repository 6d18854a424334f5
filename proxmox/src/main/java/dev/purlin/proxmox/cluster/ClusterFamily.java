package dev.purlin.proxmox.cluster;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class ClusterFamily {
    private ClusterFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
