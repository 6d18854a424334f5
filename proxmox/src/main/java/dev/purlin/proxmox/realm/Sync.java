package dev.purlin.proxmox.realm;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

@Doc(
        "Copies an LDAP realm's users and groups into Proxmox VE, when it is created and whenever it changes. Options that are unset come from the realm's `syncDefaultsOptions`.")
@ImportId("<realm>")
@Exact
record Sync(
        @Doc("The realm.") @Key @Replaces @As(Realm.Name.class)
        String realm,

        @Doc("What to copy.") @OneOf({"users", "groups", "both"})
        Optional<String> scope,

        @Doc("What to remove of those who have left the directory: `none`, or any of `acl;entry;properties`.")
        @As(SyncOptions.Removals.class)
        Optional<String> removeVanished,

        @Doc("Whether new users may log in at once.") Optional<Boolean> enableNew,

        @Doc("Whether to remove the entries and properties that have vanished.")
        @Obsolete("Use removeVanished instead.")
        Optional<Boolean> full,

        @Doc("Whether to remove the permissions of those who have vanished.") @Obsolete("Use removeVanished instead.")
        Optional<Boolean> purge,

        @Doc("Whether only to show what would change.") Optional<Boolean> dryRun) {}
