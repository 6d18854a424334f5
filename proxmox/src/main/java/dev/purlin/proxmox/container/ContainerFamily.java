package dev.purlin.proxmox.container;

import dev.purlin.kit.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class ContainerFamily {
    private ContainerFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:index/containerLegacy:ContainerLegacy", Container.class, Containers::new);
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
