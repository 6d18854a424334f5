package dev.purlin.proxmox.guest;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.PropertyString;
import java.util.Optional;

/** A backup that a new guest begins as. */
public record Restore(
        @Doc("The backup's ID, as `getBackups` gives it. The guest's node must have it.") @As(PropertyString.Part.class)
        String fileId,

        @Doc("The storage for its volumes; by default that of each original.") @As(PropertyString.Part.class)
        Optional<String> datastoreId) {
    public static final String DOC =
            "A backup to begin as, with new MAC addresses. What the program leaves out is inherited from it.";

    public Origin origin() {
        return new Origin(0, "", true, datastoreId.orElse(""), "", "", Optional.empty(), 1, Optional.of(fileId));
    }
}
