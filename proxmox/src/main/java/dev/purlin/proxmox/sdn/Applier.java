package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;

@Doc("Applies all pending SDN edits, and reloads the network of every node. Replace it to apply again.")
@ImportId("<any text>")
@Present
record Applier(
        @Doc("Whether creating the resource applies.") @Replaces @Default("true")
        boolean onCreate,

        @Doc("Whether deleting the resource applies.") @Replaces @Default("true")
        boolean onDestroy) {}
