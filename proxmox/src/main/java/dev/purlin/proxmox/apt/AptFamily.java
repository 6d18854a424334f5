package dev.purlin.proxmox.apt;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class AptFamily {
    private AptFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
