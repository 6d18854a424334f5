package dev.purlin.proxmox.acme;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class AcmeFamily {
    private AcmeFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
