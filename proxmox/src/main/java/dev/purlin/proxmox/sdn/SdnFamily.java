package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class SdnFamily {
    private SdnFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
