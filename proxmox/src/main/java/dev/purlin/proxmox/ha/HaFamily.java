package dev.purlin.proxmox.ha;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class HaFamily {
    private HaFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
