package dev.purlin.kit;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How one kind of resource lives on its server. Records hold only real values: the kit deals with previews, unknowns
 * and secrets, and reads the object back after each write. One instance serves concurrent calls.
 */
public interface Lifecycle<R extends Record> {
    /** Creates the object and returns its ID. */
    String create(Create<R> create);

    /** The object as it is now. Empty only if it is proven to be gone; when in doubt, throw. */
    Optional<R> read(Ref<R> ref);

    void update(Update<R> update);

    /** Deletes the object. One that is already gone is a success. */
    void delete(Ref<R> ref);

    /** Turns the ID given to an import or a {@code get} into the resource's own ID and what {@link #read} needs. */
    default Ref<R> locate(Ref<R> given) {
        return given;
    }

    /**
     * For a resource that reads only the parts that its program names: the recorded state, with the parts that the
     * program now names for the first time as the server has them. An update starts from that. It may read from the
     * server.
     */
    default R widen(R recorded, R declared) {
        return recorded;
    }

    /**
     * Refuses or warns about a write, in the preview and again before it is made. It may read from the server. Rules
     * that need neither the server nor the recorded state belong in {@link Checked}.
     */
    default void review(Optional<R> recorded, R declared, Problems problems) {}

    /** Changed top-level properties that need a replacement only in this case. It must not call the server. */
    default Set<String> replaces(R recorded, R declared) {
        return Set.of();
    }

    /** Warns of what is lost with the object, once a diff has found that it is replaced. It must not call the server. */
    default void replacing(R recorded) {}

    /** Whether a replacement must delete first although the keys differ. It must not call the server. */
    default boolean collides(R recorded, R declared) {
        return false;
    }

    /** The objects that a user could import, without those that the server or its agents own. */
    default List<Listed> list() {
        return List.of();
    }
}
