package dev.purlin.proxmox.storage;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;

@Doc("A storage on an existing LVM thin pool.")
@ImportId("<resourceId>")
record LvmThin(
        @Inline Storage storage,
        @Doc("The volume group.") @Replaces @Param("vgname") String volumeGroup,

        @Doc("The thin pool in it.") @Replaces @Param("thinpool")
        String thinPool,

        @Inline Storage.Blocks blocks,
        @Inline Storage.Sharing sharing) {}
