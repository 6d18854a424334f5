package dev.purlin.kit;

import java.util.Collection;

/** One call to update an object. */
public interface Update<R extends Record> extends Write<R> {
    Ref<R> ref();

    R recorded();

    /** The inputs exactly as the program gave them, with nothing filled in from the state. */
    R given();

    /**
     * What to write: the live object with this update's changes. Outside edits to other properties, keys and set
     * elements stay, with a warning; one that the update would overwrite stops it, unless the user allows that. Call it
     * again with a fresh read after losing a check-and-set.
     */
    R onto(R live);

    /** {@link #onto} a fresh read, for servers that offer no guard. */
    R merged();

    /** Whether the last write of this resource failed half-way, so that the recorded state may be ahead of the server. */
    boolean resumes();

    /** For a lifecycle with its own merge: stops the update over these outside edits, unless the user allows that. */
    void overwrites(Collection<String> edits);

    /** For a lifecycle with its own merge: warns that these outside edits stay. */
    void leavesAlone(Collection<String> edits);

    /** The error to throw when the object to update is not there. */
    ProviderException gone();
}
