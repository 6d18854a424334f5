package dev.purlin.proxmox.access;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import java.util.List;
import java.util.Set;

@Doc("A named set of privileges.")
@ImportId("<roleId>")
public record Role(
        @Doc("The role's name.") @Key @Replaces @Param("roleid")
        String roleId,

        @Doc("Its privileges, such as `VM.Audit`.") @Required @Param("privs") @Members
        Set<String> privileges) {

    @Doc("Reads a role.")
    record Get(@Doc("The role's name.") String roleId) {}

    record Found(@Doc("The role's name.") String id, @Inline Role role) {}

    @Doc("Lists the roles, sorted by name. The lists run in step.")
    record GetAll() {}

    record All(
            @Doc("Always `roles`.") String id,
            @Doc("The names.") List<String> roleIds,
            @Doc("The privileges of each.") List<Set<String>> privileges,
            @Doc("Whether each is built in.") List<Boolean> specials) {}
}
