package dev.purlin.proxmox.snapshot;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.guest.Guest;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A snapshot as a guest lists it. */
record Taken(
        @Doc("Its name.") String name,
        @Doc("What it is for.") Optional<String> description,
        @Doc("The snapshot that the guest had come from.") Optional<String> parent,
        @Doc("Whether it holds the memory.") boolean includeRam,
        @Doc("When it was taken, in RFC 3339.") String time) {
    /** Oldest first, without the one that Proxmox makes for the length of a container's backup. */
    static List<Taken> of(Guest guest) {
        return guest.at("snapshot")
                .get()
                .valueStream()
                .filter(row -> !row.path("name").asText().matches("current|vzdump"))
                .map(row -> new Taken(
                        row.path("name").asText(),
                        Optional.of(row.path("description").asText("").strip()).filter(text -> !text.isEmpty()),
                        Loose.text(row.path("parent")),
                        Loose.flag(row.path("vmstate")),
                        Instant.ofEpochSecond(Loose.whole(row.path("snaptime"))).toString()))
                .sorted(Comparator.comparing(Taken::time).thenComparing(Taken::name))
                .toList();
    }
}
