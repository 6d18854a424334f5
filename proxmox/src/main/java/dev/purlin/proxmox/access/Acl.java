package dev.purlin.proxmox.access;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

@Doc("Grants a role on a path to one user, group or token.")
@ImportId("<path>?<userId, groupId or tokenId>?<roleId>")
public record Acl(
        @Doc("The path, such as `/vms/100`.") @Key @Replaces @As(AclPath.class)
        String path,

        @Doc("The role.") @Key @Replaces @As(Name.class) String roleId,

        @Doc("The user, with the realm.") @Key @Replaces @As(Name.class)
        Optional<String> userId,

        @Doc("The group.") @Key @Replaces @As(Name.class) Optional<String> groupId,

        @Doc("The token, as `user@realm!name`.") @Key @Replaces @As(Name.class)
        Optional<String> tokenId,

        @Doc("Whether the role applies below the path too.") @Default("true") @Present
        boolean propagate)
        implements Checked {

    @Override
    public void check(Problems problems) {
        problems.exactlyOne("userId", "groupId", "tokenId");
        if (userId.filter(Users.ROOT::equals).isPresent()) {
            problems.add("userId", "cannot be root@pam, who has every right; Proxmox stores no grant for root");
        }
    }

    Holder holder() {
        return holder("user", userId)
                .or(() -> holder("group", groupId))
                .or(() -> holder("token", tokenId))
                .orElseThrow();
    }

    private static Optional<Holder> holder(String type, Optional<String> name) {
        return name.filter(text -> !text.isEmpty()).map(text -> new Holder(type, text));
    }

    Grant grant() {
        return new Grant(path, roleId, propagate);
    }
}
