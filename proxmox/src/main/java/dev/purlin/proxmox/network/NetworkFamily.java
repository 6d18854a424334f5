package dev.purlin.proxmox.network;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class NetworkFamily {
    private NetworkFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
