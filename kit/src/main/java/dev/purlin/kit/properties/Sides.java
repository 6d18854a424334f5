package dev.purlin.kit.properties;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One place of an object, as an update finds it. This is the one rule for outside edits.
 *
 * @param declared what the program asks for, with what it leaves to the server as that is now
 * @param asked the same, with that as it was recorded
 * @param earlier what a failed write of ours may have left there
 */
public record Sides<V>(V recorded, V live, V declared, V asked, List<V> earlier) {
    public enum Verdict {
        /** Nobody else has changed it, so it becomes as declared. */
        OURS,
        /** A failed write left no record of what it did here, so it becomes as declared, with a warning. */
        RESUMED,
        /** Someone changed it and the update does not, so it stays. */
        LEFT_ALONE,
        /** Someone changed it and so does the update, which stops unless the user allows that. */
        OVERWRITTEN
    }

    public <T> Sides<T> map(Function<V, T> part) {
        return new Sides<>(
                part.apply(recorded),
                part.apply(live),
                part.apply(declared),
                part.apply(asked),
                earlier.stream().map(part).toList());
    }

    boolean isOurs(BiPredicate<V, V> same) {
        return same.test(live, recorded)
                || same.test(live, declared)
                || earlier.stream().anyMatch(own -> same.test(live, own));
    }

    /** {@code guessed} says that the recorded value was never seen on the server. */
    public Verdict judge(BiPredicate<V, V> same, Predicate<V> absent, boolean guessed) {
        if (isOurs(same) || (guessed && absent.test(live) && !absent.test(declared))) {
            return Verdict.OURS;
        }
        if (guessed && !absent.test(declared)) {
            return Verdict.RESUMED;
        }
        return same.test(recorded, declared) || same.test(recorded, asked) ? Verdict.LEFT_ALONE : Verdict.OVERWRITTEN;
    }
}
