package dev.purlin.proxmox.access;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class AccessFamily {
    private AccessFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:index/userLegacy:UserLegacy", User.class, Users::new);
        registry.resource("proxmoxve:user/token:Token", UserToken.class, UserTokens::new);
        registry.resource("proxmoxve:index/groupLegacy:GroupLegacy", Group.class, Groups::new);
        registry.resource("proxmoxve:index/roleLegacy:RoleLegacy", Role.class, Roles::new);
        registry.resource("proxmoxve:index/acl:Acl", Acl.class, Acls::new);
        registry.resource("proxmoxve:index/poolLegacy:PoolLegacy", Pool.class, Pools::new);
        registry.resource("proxmoxve:pool/membership:Membership", Membership.class, Memberships::new);

        registry.filledFunction(
                "proxmoxve:index/getUserLegacy:getUserLegacy", User.Get.class, User.Found.class, Users::get);
        registry.function(
                "proxmoxve:index/getUsersLegacy:getUsersLegacy",
                GetUsers.class,
                GetUsers.Result.class,
                (proxmox, query) -> GetUsers.find(proxmox));
        registry.filledFunction(
                "proxmoxve:index/getGroupLegacy:getGroupLegacy", Group.Get.class, Group.Found.class, Groups::get);
        registry.function(
                "proxmoxve:index/getGroupsLegacy:getGroupsLegacy",
                Group.GetAll.class,
                Group.All.class,
                (proxmox, query) -> Groups.all(proxmox));
        registry.filledFunction(
                "proxmoxve:index/getRoleLegacy:getRoleLegacy", Role.Get.class, Role.Found.class, Roles::get);
        registry.function(
                "proxmoxve:index/getRolesLegacy:getRolesLegacy",
                Role.GetAll.class,
                Role.All.class,
                (proxmox, query) -> Roles.all(proxmox));
        registry.filledFunction(
                "proxmoxve:index/getPoolLegacy:getPoolLegacy", Pool.Get.class, Pool.Found.class, Pools::get);
        registry.function(
                "proxmoxve:index/getPoolsLegacy:getPoolsLegacy",
                Pool.GetAll.class,
                Pool.All.class,
                (proxmox, query) -> Pools.all(proxmox));
    }
}
