package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.google.common.collect.Sets;
import dev.purlin.kit.value.Value;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The inputs and outside actions that take one resource through {@link LifecycleSuite}. Inputs are {@link Props}. */
public final class Scenario {
    /** The parts that a resource may lack. Each must be given or excused. */
    public enum Part {
        UPDATE,
        REMOVAL,
        REPLACEMENT,
        DRIFT,
        OUTSIDE_DELETION,
        IMPORT,
        /** Someone deletes the object and makes another of its name or number. */
        STRANGER,
        /** An outside edit to something that an update does not change. */
        EDIT_THAT_STAYS,
        /** An outside edit to something that an update changes. */
        EDIT_THAT_STOPS,
        UNKNOWN_FIELD,
        /** The server makes a write and then refuses it, and the program is put back. */
        FAILED_UPDATE,
        /** The same, and then an outside edit to something else. */
        EDIT_AFTER_FAILURE;

        /** The parts without which this one is excused too. */
        Set<Part> basis() {
            return switch (this) {
                case EDIT_THAT_STAYS, EDIT_THAT_STOPS, UNKNOWN_FIELD, FAILED_UPDATE -> Set.of(UPDATE);
                case EDIT_AFTER_FAILURE -> Set.of(UPDATE, EDIT_THAT_STAYS, FAILED_UPDATE);
                default -> Set.of();
            };
        }
    }

    final String token;
    final Value inputs;
    final Map<Part, String> excused = new EnumMap<>(Part.class);
    final Map<Part, Value> changed = new EnumMap<>(Part.class);
    final Map<Part, Consumer<Managed>> outside = new EnumMap<>(Part.class);
    Consumer<Managed> onServer = resource -> {
        throw new AssertionError("the scenario needs storedAs");
    };
    Function<Managed, String> importId = Managed::id;
    List<String> unreadable = List.of();
    boolean outlivesDelete;

    final Map<Part, Rivals> rivals = new EnumMap<>(Part.class);

    /** The programs of someone else and of the stack under test. */
    record Rivals(Value theirs, Value ours) {}

    /** A resource created with these inputs. */
    public Scenario(String token, String inputs) {
        this.token = token;
        this.inputs = Props.of(inputs);
    }

    /** Asserts, through the server's own API, that the created object is as declared. */
    public Scenario storedAs(Consumer<Managed> assertion) {
        onServer = assertion;
        return this;
    }

    /** Top-level properties that change in place. */
    public Scenario updating(String properties) {
        return change(Part.UPDATE, Props.of(properties).fields());
    }

    /** Two changes to different things, where {@link #updating} and {@link #removing} offer no such pair. */
    public Scenario apart(String theirs, String ours) {
        return rivals(Part.EDIT_THAT_STAYS, theirs, ours);
    }

    /** Two changes to the same thing, where no third value for {@link #updating} can be made up. */
    public Scenario clashing(String theirs, String ours) {
        return rivals(Part.EDIT_THAT_STOPS, theirs, ours);
    }

    private Scenario rivals(Part part, String theirs, String ours) {
        rivals.put(
                part,
                new Rivals(with(Props.of(theirs).fields()), with(Props.of(ours).fields())));
        return this;
    }

    /** The changes of the update that fails, where those of {@link #updating} cannot be taken back. */
    public Scenario failing(String properties) {
        return change(Part.FAILED_UPDATE, Props.of(properties).fields());
    }

    /** Optional top-level properties that can be taken out again. */
    public Scenario removing(String... properties) {
        return change(Part.REMOVAL, Arrays.stream(properties).collect(Collectors.toMap(name -> name, name -> NULL)));
    }

    /** Top-level properties whose change replaces the resource. */
    public Scenario replacing(String properties) {
        return change(Part.REPLACEMENT, Props.of(properties).fields());
    }

    /** An edit through the server's own API. */
    public Scenario drifting(Consumer<Managed> edit) {
        outside.put(Part.DRIFT, edit);
        return this;
    }

    /** A deletion through the server's own API. */
    public Scenario deletedBy(Consumer<Managed> deletion) {
        outside.put(Part.OUTSIDE_DELETION, deletion);
        return this;
    }

    /** The import ID, where it is not the resource's ID. */
    public Scenario importedBy(Function<Managed, String> id) {
        importId = id;
        return this;
    }

    /** Declared top-level properties that an import cannot learn from the server. */
    public Scenario unreadable(String... properties) {
        unreadable = List.of(properties);
        return this;
    }

    /** Deleting the resource leaves something that can still be read, as with a server's settings. */
    public Scenario outlivesDelete() {
        outlivesDelete = true;
        return without(Part.STRANGER, "it cannot be deleted");
    }

    public Scenario without(Part part, String reason) {
        excused.put(part, reason);
        return this;
    }

    Value changed(Part part) {
        return given(changed, part);
    }

    Consumer<Managed> outside(Part part) {
        return given(outside, part);
    }

    private static <T> T given(Map<Part, T> parts, Part part) {
        return Objects.requireNonNull(parts.get(part), "the scenario neither gives nor excuses " + part);
    }

    /** The top-level properties in which two programs differ. */
    static List<String> differing(Value one, Value other) {
        return Sets.union(one.fields().keySet(), other.fields().keySet()).stream()
                .filter(name -> !one.get(name).equals(other.get(name)))
                .toList();
    }

    public Scenario without(String reason, Part... parts) {
        Arrays.stream(parts).forEach(part -> without(part, reason));
        return this;
    }

    private Scenario change(Part part, Map<String, Value> properties) {
        changed.put(part, with(properties));
        return this;
    }

    private Value with(Map<String, Value> properties) {
        Value result = inputs;
        for (Map.Entry<String, Value> property : properties.entrySet()) {
            result = result.with(property.getKey(), property.getValue());
        }
        return result;
    }
}
