package dev.purlin.proxmox.guest;

import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Unlisted;
import java.util.Optional;

/**
 * What the state remembers of a guest's place beside its properties.
 *
 * @param guestId the ID, which {@code vmId} does not hold where a program leaves the choice open
 * @param declaredNode the node that the program last asked for, which tells a guest that moved from one to replace
 */
public record Whereabouts(
        @Unlisted @Output(optional = true) Optional<Integer> guestId,
        @Unlisted @Output(optional = true) Optional<String> declaredNode) {
    /** {@code knownNode} is empty for an import that names none. */
    public Whereabouts seeing(Guest guest, String knownNode) {
        return new Whereabouts(
                Optional.of(guest.id()),
                declaredNode.or(() -> Optional.of(knownNode.isEmpty() ? guest.node() : knownNode)));
    }
}
