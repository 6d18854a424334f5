package dev.purlin.kit.host;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.properties.Sides.Verdict;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * What an update does and says about the outside edits that a merge has found.
 *
 * @param allowed whether the user lets updates overwrite them
 */
record OutsideEdits(boolean allowed, boolean preview) {
    /** The update cannot be made over the object as it is now. A preview only warns of that. */
    static final class Conflict extends ProviderException {
        Conflict(String message) {
            super(message);
        }
    }

    /** The function gives the names of the places with each verdict. */
    void settle(Function<Verdict, List<String>> places) {
        overwrite(places.apply(Verdict.OVERWRITTEN));
        List<String> resumed = places.apply(Verdict.RESUMED);
        if (!resumed.isEmpty()) {
            Operation.warn("finishing the write that failed sets " + Words.some(resumed)
                    + " as declared, over any outside change since then");
        }
        List<String> left = places.apply(Verdict.LEFT_ALONE);
        if (!left.isEmpty()) {
            Operation.warn(Words.some(left) + " changed outside Pulumi and is left as it is;"
                    + " `pulumi up --refresh` restores what the program declares");
        }
    }

    void overwrite(Collection<String> places) {
        if (places.isEmpty()) {
            return;
        }
        String refusal = Words.some(places) + " changed outside Pulumi, and this update would overwrite that."
                + " Run `pulumi up --refresh` to see the change and accept it, or set onConflict to overwrite";
        if (!allowed && !preview) {
            throw new Conflict(refusal);
        }
        Operation.warn(allowed ? "overwriting an outside change to " + Words.some(places) : refusal);
    }

    static Conflict gone() {
        return new Conflict("it was deleted outside Pulumi; run `pulumi up --refresh` to create it again");
    }
}
