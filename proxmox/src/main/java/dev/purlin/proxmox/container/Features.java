package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import java.util.Set;

record Features(
        @Doc("Lets it run containers of its own, which systemd also needs.") @Default("false") @Shared
        boolean nesting,

        @Doc("Allows FUSE file systems.") @Default("false") @Shared
        boolean fuse,

        @Doc("Allows the `keyctl` system call.") @Default("false") @Shared
        boolean keyctl,

        @Doc("Allows making device nodes.") @Default("false") @Shared
        boolean mknod,

        @Doc("The kinds of file system that it may mount.") @OneOf({"cifs", "nfs"}) @Param("mount") @Shared
        Set<String> mounts) {}
