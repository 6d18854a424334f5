package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;

record Memory(
        @Doc("Memory in MiB.") @Default("512") @Range(min = 16) @Param("memory") @Shared
        int dedicated,

        @Doc("Swap in MiB.") @Default("0") @Range(min = 0) @Param(absent = "512") @Shared
        int swap) {}
