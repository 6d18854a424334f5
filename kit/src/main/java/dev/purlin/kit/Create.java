package dev.purlin.kit;

/** One call to create an object. */
public interface Create<R extends Record> extends Write<R> {
    /** Reports that the object exists, so that it gets into the state even if a later step fails. */
    void exists(String id);
}
