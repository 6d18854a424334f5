package dev.purlin.simulator.guest;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What other families have to do with guests. They register here, so that guests need not know them. */
public final class Ties {
    private final List<Consumer<Guest>> blockers = new ArrayList<>();
    private final List<Consumer<Guest>> purgers = new ArrayList<>();
    private Predicate<Guest> haManaged = guest -> false;

    /** Says which guests are HA resources. Their power changes and migrations are only requested, and follow later. */
    public void managedByHa(Predicate<Guest> test) {
        haManaged = test;
    }

    /** Adds a check that may throw to stop a guest from being destroyed without {@code purge}. */
    public void beforeDestroy(Consumer<Guest> check) {
        blockers.add(check);
    }

    /** Adds what {@code purge} does about a destroyed guest. */
    public void onPurge(Consumer<Guest> action) {
        purgers.add(action);
    }

    boolean isHaManaged(Guest guest) {
        return haManaged.test(guest);
    }

    void checkFree(Guest guest) {
        ApiError.failIf(
                haManaged.test(guest),
                "unable to remove " + guest.noun() + " " + guest.vmid()
                        + " - used in HA resources and purge parameter not set.");
        blockers.forEach(check -> check.accept(guest));
    }

    void purge(Guest guest) {
        purgers.forEach(action -> action.accept(guest));
    }

    /** Starts the task; for an HA resource, a task that ends as soon as it has asked for that one. */
    String viaHa(Call call, Guest guest, String haTask, Supplier<String> task) {
        return haManaged.test(guest)
                ? call.task(haTask, guest.vmid(), request -> request.log("Requested as " + task.get()))
                : task.get();
    }
}
