package dev.purlin.proxmox.storage;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;

/** What the storages that a node mounts over the network have in common. */
record Mount(
        @Doc("The server's name or address.") @Replaces String server,

        @Doc("Mount options, separated by commas.") @As(Unescaped.class) @Param(via = Unescaped.class)
        Optional<String> options,

        @Doc("Keeps snapshots as chains of qcow2 files. It needs Proxmox VE 9.") @Replaces
        Optional<Boolean> snapshotAsVolumeChain,

        @Inline Storage.Folder folder,
        @Inline Storage.Sharing sharing) {}
