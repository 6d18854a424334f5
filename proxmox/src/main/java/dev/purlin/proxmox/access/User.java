package dev.purlin.proxmox.access;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.EpochSeconds;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Escaped;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Doc("A user of one of the cluster's realms.")
@ImportId("<userId>")
public record User(
        @Doc("The name with its realm, such as `alice@pve`.") @Key @Replaces @Param("userid")
        String userId,

        @Doc("The password, in a realm that stores one. Changing it takes a login with a password or a ticket.")
        @Secret
        @Kept
        @Param
        Optional<String> password,

        @Inline Profile profile,

        @Doc("All the roles that the user has.") @Obsolete(Grant.OBSOLETE) @Param(Param.BY_HAND) @Members
        Set<Grant> acls)
        implements Checked {

    /** What can be read back of a user. */
    public record Profile(
            @Doc("Who or what the user is.") @As(Escaped.class) @Range(max = 2048)
            Optional<String> comment,

            @Doc("The email address.") Optional<String> email,

            @Doc("The first name.") @As(Escaped.class) @Range(max = 1024) @Param("firstname")
            Optional<String> firstName,

            @Doc("The last name.") @As(Escaped.class) @Range(max = 1024) @Param("lastname")
            Optional<String> lastName,

            @Doc("Whether the user may log in.") @Default("true") @Param(value = "enable", absent = "1")
            boolean enabled,

            @Doc("When the account expires, in RFC 3339 form; the start of 1970 means never.")
            @Default("1970-01-01T00:00:00Z")
            @As(EpochSeconds.class)
            @Param(value = "expire", via = EpochSeconds.class, absent = "0")
            String expirationDate,

            @Doc("The groups that the user is in.") @Members Set<String> groups,
            // Proxmox puts a mark here when the user enrols a second factor.
            @Doc("The keys for a second factor that the realm demands.") @Shared
            Optional<String> keys) {}

    @Doc("Reads a user.")
    record Get(@Doc("The name with its realm.") String userId) {}

    record Found(
            @Doc("The name with its realm.") String id,
            @Inline Profile profile,
            @Doc("The roles that the user has.") List<Grant> acls) {}

    @Override
    public void check(Problems problems) {
        if (!userId.matches("[^\\s:/]+@[^\\s@:/]+")) {
            problems.add(
                    "userId",
                    "must be a name with its realm, such as alice@pve, and have no spaces, colons or slashes");
        }
    }
}
