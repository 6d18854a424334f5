package dev.purlin.kit.host;

import com.google.common.collect.Maps;
import dev.purlin.kit.annotation.Rewritten;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.properties.Intent;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The notes about a write that failed half-way.
 *
 * <p>{@code changing} names the properties that it was changing, and {@code attempts} holds their recorded state, old
 * inputs and new inputs for each update that has failed since. {@code seen} says that the outputs are what the server
 * held afterwards. With neither of the last two, as after a create that could not be read back and in the formats
 * before 3, the outputs are a guess: in the changing properties, or in all if none is named.
 */
record Unfinished(Value values) {
    static final Set<String> NAMES = Set.of("unfinished", "changing", "attempts", "seen");
    static final Unfinished GUESSED = new Unfinished(Value.empty());
    static final Unfinished SEEN = new Unfinished(Value.empty().with("seen", new Value.Bool(true)));

    private static final String STATE = "state";
    private static final String FROM = "from";
    private static final String TO = "to";

    /** Whether nothing tells an outside edit of the property from our own work. */
    boolean isGuessed(Field field) {
        boolean changing = changing().contains(field.name());
        // Only a read shows in which form the server stores a value, or how far the edits of an ordered list have got.
        boolean unforeseeable = field.has(Rewritten.class)
                || (field.type() instanceof Type.Many many && many.order() == Type.Order.LIST);
        return isGuess() ? changing || changing().isEmpty() : changing && !isSeen() && unforeseeable;
    }

    boolean isSeen() {
        return !values.get("seen").isNull();
    }

    /** The states that the failed updates began from and aimed at. What they left to the server is as it is live. */
    List<Value> states(Shape shape, Value recorded, Value live) {
        return attempts()
                .flatMap(attempt -> Stream.of(
                        over(recorded, attempt.get(STATE)),
                        over(recorded, Intent.of(shape, attempt.get(TO), attempt.get(FROM), live, List.of()))))
                .toList();
    }

    /**
     * The state to fill the inputs in from. The engine has stored the inputs of the failed update, so only these notes
     * know what that took out of the program, and what the server had filled in before the program named it.
     */
    Value basis(Shape shape, Value inputs, Value state) {
        return attempts()
                .findFirst()
                .map(first -> {
                    Value undone = Intent.of(shape, inputs, first.get(FROM), state, List.of());
                    return shape.build(field -> {
                        String name = field.name();
                        if (!changing().contains(name)) {
                            return state.get(name);
                        }
                        boolean neverDeclared = inputs.get(name).isNull()
                                && first.get(FROM).get(name).isNull();
                        return (neverDeclared && field.role() == Field.Role.COMPUTED && !field.has(Shared.class)
                                        ? first.get(STATE)
                                        : undone)
                                .get(name);
                    });
                })
                .orElse(state);
    }

    /** These notes after one more failed update. */
    Unfinished after(Comparison update, List<String> properties, boolean seen) {
        List<String> all = Stream.concat(changing().stream(), properties.stream())
                .distinct()
                .toList();
        if (isGuess() && !seen) {
            return changing().isEmpty()
                    ? GUESSED
                    : new Unfinished(Value.empty().with("changing", Records.toValue(all)));
        }
        UnaryOperator<Value> part =
                side -> new Value.Obj(Maps.filterKeys(side.plain().fields(), properties::contains));
        Value attempt = Value.empty()
                .with(STATE, part.apply(update.recorded))
                .with(FROM, part.apply(update.old.inputs()))
                .with(TO, part.apply(update.inputs));
        Value attempts = new Value.Arr(
                Stream.concat(attempts(), Stream.of(attempt)).distinct().toList());
        boolean secret = values.get("attempts").hasSecret()
                || Stream.of(update.inputs, update.old.inputs(), update.old.outputs())
                        .anyMatch(side -> properties.stream()
                                .anyMatch(name -> side.get(name).hasSecret()));
        return new Unfinished((seen ? SEEN : GUESSED)
                .values
                .with("changing", Records.toValue(all))
                .with("attempts", secret ? attempts.hide() : attempts));
    }

    private Value over(Value whole, Value part) {
        var fields = new LinkedHashMap<>(whole.fields());
        changing().forEach(name -> fields.put(name, part.get(name)));
        return new Value.Obj(fields);
    }

    boolean isGuess() {
        return !isSeen() && values.get("attempts").isNull();
    }

    private List<String> changing() {
        return values.get("changing").items().stream().map(Value::text).toList();
    }

    private Stream<Value> attempts() {
        return values.get("attempts").plain().items().stream();
    }
}
