package dev.purlin.kit;

import java.util.Optional;

/**
 * What a create finds in the place of its object.
 *
 * @param finding a sentence such as "the pool lab exists already"
 * @param mend what the user can do about a refusal; empty if the object is taken over
 */
public record Existing(String finding, Optional<String> mend) {
    /** Any other advice would end with the object deleted, if it is the renamed resource's own. */
    public static final String IF_RENAMED = "if this resource was renamed, put its old name in the aliases option";

    /** The create goes ahead, with the finding as a warning. */
    public static Existing takenOver(String finding) {
        return new Existing(finding, Optional.empty());
    }

    public static Existing refused(String finding, String mend) {
        return new Existing(finding, Optional.of(mend));
    }

    /** The usual refusal. {@code what} is a name such as "the pool lab". */
    public static Existing named(String what, String importId) {
        return refused(what + " exists already", "choose another name, or import it by the ID " + importId);
    }

    public String message() {
        return finding
                + mend.map(other -> "; " + IF_RENAMED + "; otherwise " + other).orElse("");
    }
}
