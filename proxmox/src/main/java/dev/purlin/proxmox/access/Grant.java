package dev.purlin.proxmox.access;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.proxmox.client.Param;

/** A role that a user or group has on a path. */
public record Grant(
        @Doc("The path, such as `/vms/100`.") @Key @As(AclPath.class)
        String path,

        @Doc("The role.") @Key @As(Name.class) @Param("roleid")
        String roleId,

        @Doc("Whether it applies below the path too.") @Default("false") @Param(absent = "1")
        boolean propagate) {
    static final String OBSOLETE = "Use the Acl resource.";

    boolean isSameAs(Grant other) {
        return AclPath.normal(path).equals(AclPath.normal(other.path)) && roleId.equals(other.roleId);
    }
}
