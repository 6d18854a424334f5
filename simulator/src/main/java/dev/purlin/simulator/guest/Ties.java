package dev.purlin.simulator.guest;

import dev.purlin.simulator.core.ApiError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What other families have to do with guests. They register here, so that guests need not know them. */
public final class Ties {
    /** The HA manager. It takes requests, and acts on them later. */
    public interface Ha {
        /** Whether the guest is a resource, even an ignored one. */
        boolean lists(Guest guest);

        boolean manages(Guest guest);

        /** Whether it is to keep the guest running. */
        boolean wantsStarted(Guest guest);

        /** Empty until the manager has seen the resource. */
        Optional<String> state(Guest guest);

        /** Makes the guest a resource if it is none, and asks for this state. */
        void request(Guest guest, String state);

        void stop(Guest guest, boolean gracefully);

        void migrate(Guest guest, String target);
    }

    private final List<Consumer<Guest>> blockers = new ArrayList<>();
    private final List<Consumer<Guest>> purgers = new ArrayList<>();
    private final Map<String, Kind> kinds = new HashMap<>();
    private Function<Guest, Consumer<Guest>> firewalls = source -> target -> {};
    private @Nullable Ha ha;

    public void managedBy(Ha manager) {
        ha = manager;
    }

    /** Says how to copy a guest's firewall file; see {@link #firewall}. */
    public void copiesFirewalls(Function<Guest, Consumer<Guest>> copier) {
        firewalls = copier;
    }

    /** Adds a check that may throw to stop a guest from being destroyed without {@code purge}. */
    public void beforeDestroy(Consumer<Guest> check) {
        blockers.add(check);
    }

    /** Adds what {@code purge} does about a destroyed guest. */
    public void onPurge(Consumer<Guest> action) {
        purgers.add(action);
    }

    public Ha ha() {
        return Objects.requireNonNull(ha);
    }

    public Kind kind(Guest guest) {
        return Objects.requireNonNull(kinds.get(guest.type()));
    }

    /** The guest's firewall file as it is now, as an action that gives it to a guest. */
    public Consumer<Guest> firewall(Guest guest) {
        return firewalls.apply(guest);
    }

    void serve(Kind kind) {
        kinds.put(kind.type(), kind);
    }

    void checkFree(Guest guest) {
        ApiError.failIf(
                ha().lists(guest),
                "unable to remove " + guest.noun() + " " + guest.vmid()
                        + " - used in HA resources and purge parameter not set.");
        blockers.forEach(check -> check.accept(guest));
    }

    void purge(Guest guest) {
        purgers.forEach(action -> action.accept(guest));
    }
}
