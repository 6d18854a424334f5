package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.value.Value;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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
        IMPORT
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
        return this;
    }

    public Scenario without(Part part, String reason) {
        excused.put(part, reason);
        return this;
    }

    private Scenario change(Part part, Map<String, Value> properties) {
        Value result = inputs;
        for (Map.Entry<String, Value> property : properties.entrySet()) {
            result = result.with(property.getKey(), property.getValue());
        }
        changed.put(part, result);
        return this;
    }
}
