package dev.purlin.proxmox.storage;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;

@Doc("A storage on an existing ZFS pool or dataset.")
@ImportId("<resourceId>")
record ZfsStorage(
        @Inline Storage storage,

        @Doc("The pool or dataset.") @Replaces @Param("pool")
        String zfsPool,

        @Doc("Reserves no space for new volumes.") @Param("sparse")
        Optional<Boolean> thinProvision,

        @Doc("The block size of new volumes, such as `16k`.")
        Optional<String> blocksize,

        @Inline Storage.Blocks blocks,
        @Inline Storage.Sharing sharing) {}
