package dev.purlin.proxmox.access;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class AccessFamily {
    private AccessFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
