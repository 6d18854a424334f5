package dev.purlin.kit;

import java.util.Optional;

/** One call to create an object. */
public interface Create<R extends Record> extends Write<R> {
    /** Reports that the object exists, so that it gets into the state even if a later step fails. */
    void exists(String id);

    /** What the program asks for, with computed and shared properties taken from an object that began as a copy. */
    R over(R copy);

    /** The state that this create replaces, if any. */
    Optional<Ref<R>> predecessor();

    /** Whether that state's object is deleted before this one is made. */
    boolean followsDelete();
}
