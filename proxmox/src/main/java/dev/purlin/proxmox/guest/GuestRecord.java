package dev.purlin.proxmox.guest;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What the lifecycle of guests needs from each of the records that describe one. */
public interface GuestRecord<R extends Record & GuestRecord<R>> {
    String nodeName();

    /** The VM's name or the container's host name; empty if it is not known. */
    String name();

    Optional<Integer> wantedId();

    Power power();

    Handling handling();

    Whereabouts whereabouts();

    /** The volumes that are destroyed with the guest, as far as the state knows. */
    List<String> ownVolumes();

    /** The guest as it is, given that this record is what is known of it. An import takes {@code all} its devices. */
    R observe(Guests.Found found, boolean all);

    /** The ID in a recorded state. A create that failed before the guest could be read leaves none there. */
    default Optional<Integer> knownId() {
        return whereabouts().guestId().or(this::wantedId).filter(id -> id > 0);
    }

    default Optional<Origin> origin() {
        return Optional.empty();
    }

    /** The pool to be in, given the one that the guest is in. */
    default Optional<String> pool(Optional<String> present) {
        return present;
    }

    /** The pool that a new guest is put in. */
    default Optional<String> firstPool() {
        return pool(Optional.empty());
    }

    default String poolProperty() {
        return "poolId";
    }

    /** How long the agent may take to answer after a start, if the program says. */
    default Optional<Duration> agentTime() {
        return Optional.empty();
    }

    default Optional<Duration> readTimeout() {
        return Optional.empty();
    }

    /** The identifiers that state from before fingerprints holds. */
    default List<String> formerIdentifiers() {
        return List.of();
    }
}
