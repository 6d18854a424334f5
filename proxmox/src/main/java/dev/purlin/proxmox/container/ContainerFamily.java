package dev.purlin.proxmox.container;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class ContainerFamily {
    private ContainerFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
