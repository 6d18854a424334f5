package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;

record Console(
        @Doc("Attaches `/dev/console`.") @Default("true") @Param(value = "console", absent = "1") @Shared
        boolean enabled,

        @Doc("What the web console opens.") @Default("tty") @OneOf({"console", "shell", "tty"}) @Param("cmode") @Shared
        String type,

        @Doc("The number of terminals.")
        @Default("2")
        @Range(min = 0, max = 6)
        @Param(value = "tty", absent = "2")
        @Shared
        int ttyCount) {}
