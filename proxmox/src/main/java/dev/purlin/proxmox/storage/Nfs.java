package dev.purlin.proxmox.storage;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Unescaped;

@Doc("A storage on an NFS export.")
@ImportId("<resourceId>")
record Nfs(
        @Inline Storage storage,

        @Doc("The exported path.") @Replaces @As(Unescaped.class) @Param(via = Unescaped.class)
        String export,

        @Inline Mount mount) {}
