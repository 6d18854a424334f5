package dev.purlin.proxmox.storage;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;

@Doc("A storage on an existing LVM volume group.")
@ImportId("<resourceId>")
@Present
record Lvm(
        @Inline Storage storage,
        @Doc("The volume group.") @Replaces @Param("vgname") String volumeGroup,

        @Doc("Overwrites a volume with zeros when it is removed.") @Default("false") @Param("saferemove")
        boolean wipeRemovedVolumes,

        @Doc("Tells Proxmox that all nodes see the same volume group.") @Default("false")
        boolean shared,

        @Inline Storage.Blocks blocks) {}
