package dev.purlin.proxmox.vm;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class VmFamily {
    private VmFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
