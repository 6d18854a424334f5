package dev.purlin.kit;

import java.util.Collection;
import java.util.Set;

/** One call to delete an object, or a diff's look at what a replacement would delete. */
public interface Delete<R extends Record> {
    Ref<R> ref();

    /** "deleting" or "replacing", to begin a sentence with. */
    String doing();

    /** Those of the addresses that another resource of the stack declares, for an object that has several. */
    Set<Address> claimed(Collection<Address> addresses);
}
