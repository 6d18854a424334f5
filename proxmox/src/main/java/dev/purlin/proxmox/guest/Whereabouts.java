package dev.purlin.proxmox.guest;

import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Unlisted;
import java.util.Map;
import java.util.Optional;

/**
 * What the state remembers of a guest's place beside its properties.
 *
 * @param guestId the ID, which {@code vmId} does not hold where a program leaves the choice open
 * @param declaredNode the node that the program last asked for, which tells a guest that moved from one to replace
 * @param detached as {@link Detached} has them
 */
public record Whereabouts(
        @Unlisted @Output(optional = true) Optional<Integer> guestId,
        @Unlisted @Output(optional = true) Optional<String> declaredNode,

        @Unlisted @Output(optional = true) Optional<Map<String, String>> detached) {
    /** {@code knownNode} is empty for an import that names none. */
    public Whereabouts seeing(Guests.Found found, String knownNode) {
        Guest guest = found.guest();
        return new Whereabouts(
                Optional.of(guest.id()),
                declaredNode.or(() -> Optional.of(knownNode.isEmpty() ? guest.node() : knownNode)),
                loose().stillLoose(found).toRecord());
    }

    Detached loose() {
        return new Detached(detached.orElse(Map.of()));
    }
}
