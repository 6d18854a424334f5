package dev.purlin.proxmox.file;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class FileFamily {
    private FileFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
