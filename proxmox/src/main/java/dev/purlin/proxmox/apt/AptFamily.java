package dev.purlin.proxmox.apt;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class AptFamily {
    private AptFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:apt/repository:Repository", Repository.class, Repositories::new);
        registry.resource(
                "proxmoxve:apt/standard/repository:Repository", StandardRepository.class, StandardRepositories::new);
        registry.filledFunction(
                "proxmoxve:apt/getRepository:getRepository",
                GetRepository.class,
                GetRepository.Result.class,
                GetRepository::find);
        registry.filledFunction(
                "proxmoxve:apt/standard/getRepository:getRepository",
                GetStandardRepository.class,
                GetStandardRepository.Result.class,
                GetStandardRepository::find);
    }
}
