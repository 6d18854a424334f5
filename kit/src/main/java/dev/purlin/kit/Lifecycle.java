package dev.purlin.kit;

import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * How one kind of resource lives on its server. Most are a {@link PlainLifecycle}. One instance serves concurrent calls.
 *
 * <p>A plan is made for the preview, again for the deployment, and once more after each write that loses to a rival.
 * Making one may read from the server, and never writes. In a preview an unknown value is bound as present and empty.
 */
public interface Lifecycle<R extends Record> {
    /** The object as it is now. Empty only if it is proven to be gone; when in doubt, throw. */
    Optional<R> read(Ref<R> ref);

    /** Some step must report the new object's ID. */
    Plan planCreate(Create<R> create);

    Plan planUpdate(Update<R> update);

    /** The preview of a replacement asks for this plan too. An object that is gone is a success. */
    Plan planDelete(Delete<R> delete);

    /**
     * What a delete would remove, so that it spares what the stack still declares. It may call the server. The ID is
     * empty while a create has yet to report one.
     */
    List<Address> addresses(Ref<R> ref);

    /**
     * What an act needs whatever its steps turn out to be: the caller's rights, and the objects that the properties name.
     * A write also needs what a read does. {@code purlin privileges} lists the rights among these and those of the steps.
     */
    List<Need> needs(Act act, R resource, Look look);

    /** What a new or changed resource brings about, for the needs of others in the same run. It must not call the server. */
    default List<Address> provides(R declared, boolean isNew) {
        return List.of();
    }

    /** Who gains or loses access. Only a preview asks, once for each change, and a failed read is no error there. */
    default List<Effect> reviewAccess(Change<R> change) {
        return List.of();
    }

    /** The inputs with whatever they only point to, such as a folder, read into other properties. They may be unknown or secret. */
    default Value expand(Value inputs, Problems problems) {
        return inputs;
    }

    /** The property by which an object has run out by itself, so that it is replaced. It must not call the server. */
    default Optional<String> lapsed(R recorded) {
        return Optional.empty();
    }

    /** What stands in the place of a new object. The kit refuses the create or warns, in the preview too. */
    default Optional<Existing> existing(R declared) {
        return Optional.empty();
    }

    /** Turns the ID given to an import or a {@code get} into the resource's own ID and what {@link #read} needs. */
    default Ref<R> locate(Ref<R> given) {
        return given;
    }

    /** The inputs of a {@link Declaration} that an import's ID leads to. The import then reads as a refresh would. */
    default Optional<Value> recall(String id) {
        return Optional.empty();
    }

    /** Top-level properties whose unknown parts are sure to turn out as they were. It must not call the server. */
    default Set<String> foresees(R recorded, Value inputs, Look look) {
        return Set.of();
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
     * Refuses or warns about a write before it is planned. It may read from the server. Rules that need neither the
     * server nor the recorded state belong in {@link Checked}.
     */
    default void review(Optional<R> recorded, R declared, Problems problems) {}

    /** Changed top-level properties that need a replacement only in this case. It must not call the server. */
    default Set<String> replaces(R recorded, R declared) {
        return Set.of();
    }

    /** Those of them that a preview must take for replacing while their values are unknown. */
    default Set<String> replacesIfUnknown() {
        return Set.of();
    }

    /** Whether a replacement must delete first although the keys differ. It must not call the server. */
    default boolean collides(R recorded, R declared) {
        return false;
    }

    /** The objects that a user could import, without those that the server or its agents own. */
    default List<Listed> list() {
        return List.of();
    }

    /** All that the resource stands for, so that {@code purlin drift} takes none of it for unmanaged. */
    default List<Address> covers(Ref<R> ref) {
        return addresses(ref);
    }

    /** Of the listed objects that no resource covers, those that someone has made, as a new cluster has none. */
    default List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return uncovered.get();
    }

    /** Names the members that an object has gained, and adds what no property shows. It may read from the server. */
    default List<Addition> additions(Ref<R> live, List<Addition> members) {
        return members;
    }

    /** Whether such an object, or an addition to one, lets someone in. */
    default boolean grantsAccess() {
        return false;
    }
}
