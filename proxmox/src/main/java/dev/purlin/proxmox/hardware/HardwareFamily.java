package dev.purlin.proxmox.hardware;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class HardwareFamily {
    private HardwareFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
