package dev.purlin.proxmox.realm;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class RealmFamily {
    private RealmFamily() {}

    public static void register(Registry<Proxmox> registry) {}
}
