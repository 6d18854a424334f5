package dev.purlin.proxmox.hardware;

import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;
import java.util.Set;

/** What the three kinds of mapping have in common. */
record Mapping(
        @Doc("The name that guests refer to.") @Key @Replaces @AutoName @Param("id")
        String name,

        @Doc("A note on the mapping.")
        @As(Unescaped.Note.class)
        @Param(value = "description", via = Unescaped.Note.class)
        Optional<String> comment) {

    static void requireEntries(Set<?> maps, Problems problems) {
        if (maps.isEmpty()) {
            problems.add("maps", "must have an entry for at least one node");
        }
    }
}
