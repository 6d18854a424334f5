package dev.purlin.proxmox.container;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.GuestLifecycle;

/** The resources and functions of this package. */
public final class ContainerFamily {
    private ContainerFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource(
                "proxmoxve:index/containerLegacy:ContainerLegacy",
                Container.class,
                proxmox -> new GuestLifecycle<>(proxmox, new ContainerDriver(proxmox), true));
        registry.function(
                "proxmoxve:index/getContainerLegacy:getContainerLegacy",
                GetContainer.class,
                GetContainer.Result.class,
                GetContainer::lookUp);
        registry.function(
                "proxmoxve:index/getContainersLegacy:getContainersLegacy",
                GetContainers.class,
                GetContainers.Result.class,
                GetContainers::lookUp);
    }
}
