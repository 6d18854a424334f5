package dev.purlin.kit;

import java.util.Collection;
import java.util.Set;

/** What creates and updates have in common. */
public interface Write<R extends Record> {
    /** What the program asks for. In an update, what it leaves to the server is filled in from the recorded state. */
    R declared();

    Ref<R> ref();

    /** For a plan whose own read finds something where its object is to go. A preview only warns of a refusal. */
    void meets(Existing existing);

    /** Whether this call has made a plan before. */
    boolean isReplanned();

    /** Where a plan refuses the write, or warns about it. */
    Problems problems();

    /** For reads that need not be fresh. */
    Look look();

    /** Whether the plan is made only to be looked at. */
    boolean isPreview();

    /**
     * Reports the state so far, and that something may have been written. The read that follows the write, or its
     * failure, starts from it, which is how values that the server shows only once reach the state.
     */
    void reached(R state);

    /** Reports exactly what the server holds, which spares that read. */
    void observed(R state);

    /** Those of the addresses that another resource of the stack declares. They are not this one's to remove. */
    Set<Address> claimed(Collection<Address> addresses);
}
