package dev.purlin.kit;

import java.util.Collection;
import java.util.Set;

/** One call to delete an object, or a preview's look at what that would do. */
public interface Delete<R extends Record> {
    Ref<R> ref();

    Declaration declaration();

    /** "deleting" or "replacing", to begin a sentence with. */
    String doing();

    /** For reads that need not be fresh. */
    Look look();

    /** Whether the plan is made only to be looked at. */
    boolean isPreview();

    /** Those of the addresses that another resource of the stack declares, for an object that has several. */
    Set<Address> claimed(Collection<Address> addresses);
}
