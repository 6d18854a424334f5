package dev.purlin.proxmox.storage;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;
import java.util.Set;

/** What every storage has. */
@Present
record Storage(
        @Doc("The storage's ID.") @Key @Replaces @Param("storage") @As(Storage.Id.class)
        String resourceId,

        @Doc("The nodes that can use it; an empty list means all.") @Computed
        Set<String> nodes,

        @Doc("Turns the storage off.") @Default("false") boolean disable) {

    public static final class Id implements Format {
        @Override
        public String canonical(String text) {
            if (!text.matches("[a-zA-Z][\\w.-]*[a-zA-Z0-9]")) {
                throw new IllegalArgumentException(
                        "must start with a letter, end with a letter or digit, and hold only those, dots, hyphens and underscores");
            }
            return text;
        }
    }

    /** A storage of disks alone. Proxmox would silently drop any other content. */
    record Blocks(
            @Doc("What it may hold.") @Computed @Param("content") @OneOf({"images", "rootdir"})
            Set<String> contents) {}

    /** A storage that is a folder on each node. */
    @Present
    record Folder(
            @Doc("What it may hold.")
            @Computed
            @Param("content")
            @OneOf({"backup", "images", "import", "iso", "rootdir", "snippets", "vztmpl"})
            Set<String> contents,

            @Doc("Creates the folder if it is missing.") @Default("true") @Param(absent = "1")
            boolean createBasePath,

            @Doc("Creates a folder inside it for each type of content.") @Default("true") @Param(absent = "1")
            boolean createSubdirs,

            @Doc("How much of a new raw or qcow2 image is allocated at once.")
            @OneOf({"off", "metadata", "falloc", "full"})
            Optional<String> preallocation,

            @Doc("How long backups are kept.") @Shared @Param(Param.FLAT)
            Optional<Backups> backups) {}

    /** For the types that decide this themselves. */
    record Sharing(
            @Doc("Whether all nodes see the same content.") @Output(stable = true)
            Optional<Boolean> shared) {}
}
