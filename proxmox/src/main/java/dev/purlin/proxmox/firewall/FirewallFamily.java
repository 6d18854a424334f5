package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class FirewallFamily {
    private FirewallFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
