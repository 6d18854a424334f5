package dev.purlin.kit;

import java.util.Optional;

/**
 * What tells an object from a later one of the same name or number. The kit keeps it in the state: a lifecycle notes
 * the one that it sees, and is given the one that was recorded.
 */
public final class Fingerprint {
    private final Optional<String> recorded;
    private volatile Optional<String> seen = Optional.empty();

    public Fingerprint(Optional<String> recorded) {
        this.recorded = recorded;
    }

    /** Empty for an import, a create, and state from before fingerprints. */
    public Optional<String> recorded() {
        return recorded;
    }

    /** Notes the fingerprint of the resource's own object. */
    public void note(String live) {
        seen = Optional.of(live);
    }

    /** Whether the object with this fingerprint is the resource's own. If not, it must be treated as gone. */
    public boolean recognises(Object what, String live) {
        return recognises(what, live, recorded.map(live::equals).orElse(true));
    }

    /** The same for a kind whose fingerprints can change a little, so that the caller has done the comparing. */
    public boolean recognises(Object what, String live, boolean same) {
        if (same) {
            note(live);
        } else {
            Operation.warn(what + " is now another one than this stack made, and is left alone");
        }
        return same;
    }

    /** The one to record. */
    public Optional<String> latest() {
        return seen.or(() -> recorded);
    }
}
