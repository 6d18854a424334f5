package dev.purlin.proxmox.access;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Map;
import java.util.stream.Stream;

/** A role that a user or group has on a path. */
public record Grant(
        @Doc("The path, such as `/vms/100`.") @Key @As(AclPath.class)
        String path,

        @Doc("The role.") @Key @As(Name.class) @Param("roleid")
        String roleId,

        @Doc("Whether it applies below the path too.") @Default("false") @Param(absent = "1")
        boolean propagate) {
    private static final Map<String, String> OWNERS =
            Map.of("/vms/", "VM.Allocate", "/storage/", "Datastore.Allocate", "/pool/", "Pool.Allocate");

    static final String OBSOLETE = "Use the Acl resource.";

    boolean isSameAs(Grant other) {
        return AclPath.normal(path).equals(AclPath.normal(other.path)) && roleId.equals(other.roleId);
    }

    /** Besides administrators of permissions, whoever may make a guest, a storage or a pool may hand on rights to it. */
    Privilege granting(Proxmox proxmox) {
        Stream<String> owner = OWNERS.entrySet().stream()
                .filter(below -> path.startsWith(below.getKey()))
                .map(Map.Entry::getValue);
        return Privilege.on(
                proxmox,
                AclPath.normal(path),
                Stream.concat(Stream.of("Permissions.Modify"), owner).toArray(String[]::new));
    }
}
