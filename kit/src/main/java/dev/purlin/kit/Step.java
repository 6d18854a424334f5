package dev.purlin.kit;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * One part of a change. Making a step does nothing; only the kit runs its action.
 *
 * @param summary the work, as in "growing scsi0 of VM 100"
 * @param replans whether the plan may be made again if the action's reply is lost, as it is after a failed guard
 */
public record Step(String summary, List<Need> needs, List<Effect> effects, boolean replans, Runnable action) {
    public static Step of(String summary, Runnable action) {
        return new Step(summary, List.of(), List.of(), false, action);
    }

    public Step needing(Collection<? extends Need> more) {
        return new Step(
                summary, Stream.<Need>concat(needs.stream(), more.stream()).toList(), effects, replans, action);
    }

    public Step causing(Collection<Effect> more) {
        return new Step(
                summary, needs, Stream.concat(effects.stream(), more.stream()).toList(), replans, action);
    }

    /** For a step whose result the next read shows, so that a new plan does not do it twice. */
    public Step replanning() {
        return new Step(summary, needs, effects, true, action);
    }
}
