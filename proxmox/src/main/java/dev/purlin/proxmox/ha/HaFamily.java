package dev.purlin.proxmox.ha;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class HaFamily {
    private HaFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:index/hagroup:Hagroup", HaGroup.class, HaGroups::new);
        registry.resource("proxmoxve:index/haresource:Haresource", HaResource.class, HaResources::new);
        registry.resource("proxmoxve:index/harule:Harule", HaRule.class, HaRules::new);
        registry.filledFunction(
                "proxmoxve:index/getHagroup:getHagroup", GetHaGroup.class, GetHaGroup.Result.class, GetHaGroup::find);
        registry.function(
                "proxmoxve:index/getHagroups:getHagroups",
                GetHaGroups.class,
                GetHaGroups.Result.class,
                (proxmox, query) -> GetHaGroups.find(proxmox));
        registry.function(
                "proxmoxve:index/getHaresource:getHaresource",
                GetHaResource.class,
                GetHaResource.Result.class,
                GetHaResource::find);
        registry.function(
                "proxmoxve:index/getHaresources:getHaresources",
                GetHaResources.class,
                GetHaResources.Result.class,
                GetHaResources::find);
    }
}
