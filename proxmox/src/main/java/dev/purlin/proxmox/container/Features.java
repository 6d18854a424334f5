package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.proxmox.client.Param;
import java.util.Set;

record Features(
        @Doc("Lets it run containers of its own, which systemd also needs.") @Default("false")
        boolean nesting,

        @Doc("Allows FUSE file systems.") @Default("false") boolean fuse,

        @Doc("Allows the `keyctl` system call.") @Default("false")
        boolean keyctl,

        @Doc("Allows making device nodes.") @Default("false")
        boolean mknod,

        @Doc("The kinds of file system that it may mount.") @OneOf({"cifs", "nfs"}) @Param("mount")
        Set<String> mounts) {}
