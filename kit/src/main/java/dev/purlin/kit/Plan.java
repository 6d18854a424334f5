package dev.purlin.kit;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The steps of one change, in order. A preview shows their effects and unmet needs. A deployment checks all their needs,
 * and only then runs them.
 *
 * @param onSuccess reports to the kit what the steps have brought about
 * @param onFailure puts back what an unfinished change must not leave, such as a stopped guest
 * @param always runs last, however the steps have ended
 * @param continues whether another plan follows, for what can be known only once these steps are done
 */
public record Plan(
        List<Step> steps,
        Runnable onSuccess,
        Consumer<ProviderException> onFailure,
        Runnable always,
        boolean continues) {
    public static Plan of(Step... steps) {
        return of(List.of(steps));
    }

    public static Plan of(List<Step> steps) {
        return new Plan(List.copyOf(steps), () -> {}, failure -> {}, () -> {}, false);
    }

    public Plan onSuccess(Runnable report) {
        return new Plan(steps, report, onFailure, always, continues);
    }

    public Plan onFailure(Consumer<ProviderException> recover) {
        return new Plan(steps, onSuccess, recover, always, continues);
    }

    public Plan continuing() {
        return new Plan(steps, onSuccess, onFailure, always, true);
    }

    public Plan always(Runnable last) {
        return new Plan(steps, onSuccess, onFailure, last, continues);
    }

    /** The same plan with more steps around its own. */
    public Plan between(List<Step> first, List<Step> last) {
        return new Plan(
                Stream.of(first, steps, last).flatMap(List::stream).toList(), onSuccess, onFailure, always, continues);
    }

    public boolean causes(Effect.Kind... kinds) {
        return effects().stream().map(Effect::kind).anyMatch(List.of(kinds)::contains);
    }

    /** Adds needs of the change as a whole. A plan without steps needs nothing. */
    public Plan needing(Collection<? extends Need> more) {
        return withFirst(first -> first.needing(more));
    }

    /** The same for effects. */
    public Plan causing(Collection<Effect> more) {
        return withFirst(first -> first.causing(more));
    }

    private Plan withFirst(UnaryOperator<Step> change) {
        List<Step> changed = Stream.concat(
                        steps.stream().limit(1).map(change), steps.stream().skip(1))
                .toList();
        return new Plan(changed, onSuccess, onFailure, always, continues);
    }

    public List<Need> needs() {
        return steps.stream().flatMap(step -> step.needs().stream()).distinct().toList();
    }

    public List<Effect> effects() {
        return steps.stream()
                .flatMap(step -> step.effects().stream())
                .distinct()
                .toList();
    }
}
