package dev.purlin.proxmox.access;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Escaped;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Doc("A group of users.")
@ImportId("<groupId>")
public record Group(
        @Doc("The group's name.") @Key @Replaces @Param("groupid")
        String groupId,

        @Doc("What the group is for.") @As(Escaped.class) Optional<String> comment,

        @Doc("Its users, who join through their own `groups`.") @Output
        Set<String> members,

        @Doc("All the roles that the group has.") @Obsolete(Grant.OBSOLETE) @Param(Param.BY_HAND) @Members
        Set<Grant> acls) {

    @Doc("Reads a group.")
    record Get(@Doc("The group's name.") String groupId) {}

    record Found(
            @Doc("The group's name.") String id,
            @Doc("What the group is for.") String comment,
            @Doc("Its users.") Set<String> members,
            @Doc("The roles that it has.") List<Grant> acls) {}

    @Doc("Lists the groups, sorted by name. The lists run in step.")
    record GetAll() {}

    record All(
            @Doc("Always `groups`.") String id,
            @Doc("The names.") List<String> groupIds,
            @Doc("What each is for.") List<String> comments) {}
}
