package dev.purlin.proxmox.storage;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class StorageFamily {
    private StorageFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
