package dev.purlin.kit;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One call to update an object. */
public interface Update<R extends Record> extends Write<R> {

    R recorded();

    /** The inputs exactly as the program gave them, with nothing filled in from the state. */
    R given();

    /**
     * What to write: the live object with this update's changes. Outside edits to other properties, keys and set
     * elements stay, with a warning; one that the update would overwrite stops it, unless the user allows that. Call it
     * again with a fresh read after losing a check-and-set.
     */
    R onto(R live);

    /**
     * The same merge for an object whose parts are not its properties, such as the keys under a prefix. The result has
     * the declared parts in their order, and then those of others.
     *
     * @param parts takes a record apart; parts are compared by {@code equals}
     * @param label names a part for the user
     */
    <V> Map<String, V> onto(R live, Function<R, Map<String, V>> parts, UnaryOperator<String> label);

    /** {@link #onto} a fresh read, for servers that offer no guard. */
    R merged();

    /** Whether the last write of this resource failed half-way, so that work may be left which no property shows. */
    boolean resumes();

    /** The states that such a failed write began from and aimed at. */
    List<R> earlier();

    /** Stops the update over outside edits that no merge can see or keep, unless the user allows losing them. */
    void overwrites(Collection<String> edits);

    Declaration declaration();

    /** The state that an earlier plan of this call has reported, or else the recorded one. */
    R progress();

    /** Waits for a turn. Only a step may. */
    Turn awaitTurn(String name);

    /** The error to throw when the object to update is not there. */
    ProviderException gone();
}
