package dev.purlin.proxmox.volume;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resource of this package. */
public final class VolumeFamily {
    private VolumeFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:index/volume:Volume", Volume.class, LoneVolumes::new);
    }
}
