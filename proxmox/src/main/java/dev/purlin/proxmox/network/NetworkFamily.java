package dev.purlin.proxmox.network;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources of this package. */
public final class NetworkFamily {
    private NetworkFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource(
                "proxmoxve:network/linux/bridge:Bridge",
                Bridge.class,
                proxmox -> new Interfaces<>(proxmox, Bridge.class, "bridge"));
        registry.resource(
                "proxmoxve:network/linux/vlan:Vlan",
                Vlan.class,
                proxmox -> new Interfaces<>(proxmox, Vlan.class, "vlan"));
        registry.resource(
                "proxmoxve:network/linux/bond:Bond",
                Bond.class,
                proxmox -> new Interfaces<>(proxmox, Bond.class, "bond"));
    }
}
