package dev.purlin.proxmox.storage;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Patterned;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

@Doc("A storage in a folder of each node.")
@ImportId("<resourceId>")
@Present
record Directory(
        @Inline Storage storage,

        @Doc("The folder.") @Replaces @As(Directory.Absolute.class)
        String path,

        @Doc("Tells Proxmox that all nodes see the same content there. Set it to false for a local disk.")
        @Default("true")
        @Param(absent = "0")
        boolean shared,

        @Inline Storage.Folder folder) {

    /** Proxmox tidies the path, and a different spelling must not replace the storage. */
    public static final class Absolute extends Patterned {
        public Absolute() {
            super("/[\\w/.@-]+", "an absolute path of letters, digits and the signs _ . @ -");
        }

        @Override
        public String canonical(String text) {
            return Pattern.compile("/")
                    .splitAsStream(super.canonical(text))
                    .filter(step -> !step.isEmpty() && !step.equals("."))
                    .collect(Collectors.joining("/", "/", ""));
        }
    }
}
