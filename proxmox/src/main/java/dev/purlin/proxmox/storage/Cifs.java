package dev.purlin.proxmox.storage;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;

@Doc("A storage on an SMB or CIFS share.")
@ImportId("<resourceId>")
record Cifs(
        @Inline Storage storage,

        @Doc("The share's name.") @Replaces @As(Unescaped.class) @Param(via = Unescaped.class)
        String share,

        @Doc("A folder inside the share, starting with a slash.")
        @Replaces
        @As(Unescaped.class)
        @Param(value = "subdir", via = Unescaped.class)
        Optional<String> subdirectory,

        @Doc("The user to log in as.") @As(Unescaped.class) @Param(via = Unescaped.class)
        String username,

        @Doc("The user's password.") @Secret @Kept @Param String password,

        @Doc("The user's domain.") @Range(max = 256) @As(Unescaped.class) @Param(via = Unescaped.class)
        Optional<String> domain,

        @Inline Mount mount) {}
