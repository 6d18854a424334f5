package dev.purlin.kit.properties;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.properties.Sides.Verdict;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The three-way merge of recorded, live and declared values. Records merge by property, maps by key and sets by
 * element; an ordered list is one value.
 */
public final class Merge {
    /** A place that was edited outside. An element of a set is named by its content, since it has no fixed index. */
    public record Edit(PropertyPath path, String label) {}

    private final Predicate<String> guessed;
    private final BiFunction<Verdict, Sides<Value>, Value> choice;
    private final ListMultimap<Verdict, Edit> edits = ArrayListMultimap.create();
    private final Value result;

    private Merge(
            Shape shape,
            Sides<Value> sides,
            Predicate<String> guessed,
            BiFunction<Verdict, Sides<Value>, Value> choice) {
        this.guessed = guessed;
        this.choice = choice;
        this.result = block(shape, sides, new Edit(PropertyPath.ROOT, ""));
    }

    /** {@code guessed} tells the properties whose recorded values were never seen on the server. */
    public static Merge of(Shape shape, Sides<Value> sides, Predicate<String> guessed) {
        return new Merge(
                shape, sides, guessed, (verdict, own) -> verdict == Verdict.LEFT_ALONE ? own.live() : own.declared());
    }

    /** The changes from {@code base} to {@code changed}, made to {@code other}. */
    public static Value carry(Shape shape, Value base, Value changed, Value other) {
        return of(shape, new Sides<>(base, other, changed, changed, List.of()), property -> false).result;
    }

    /** The live object with the recorded value in place of each outside edit. */
    public static Value withoutEdits(Shape shape, Sides<Value> sides, Predicate<String> guessed) {
        return new Merge(
                        shape,
                        sides,
                        guessed,
                        (verdict, own) ->
                                verdict == Verdict.OURS || verdict == Verdict.RESUMED ? own.live() : own.recorded())
                .result;
    }

    public Value result() {
        return result;
    }

    public List<Edit> edits(Verdict verdict) {
        return edits.get(verdict);
    }

    private static boolean allPresent(Sides<Value> sides) {
        return !sides.recorded().isNull()
                && !sides.live().isNull()
                && !sides.declared().isNull();
    }

    private Value block(Shape shape, Sides<Value> sides, Edit at) {
        return shape.build(field -> {
            Sides<Value> own = sides.map(side -> side.get(field.name()));
            if (!field.isInput() || field.isKept()) {
                return field.isInput() ? own.declared() : own.live();
            }
            boolean divisible = !field.exact() || allPresent(own);
            return value(field.type(), own, step(at, field.name()), divisible, (a, b) -> Meaning.same(field, a, b));
        });
    }

    private Value element(Type type, Sides<Value> sides, Edit at) {
        return value(type, sides, at, allPresent(sides), (a, b) -> Meaning.same(type, a, b));
    }

    private Value value(Type type, Sides<Value> sides, Edit at, boolean divisible, BiPredicate<Value, Value> same) {
        if (sides.isOurs(same)) {
            return choice.apply(Verdict.OURS, sides);
        }
        if (divisible && type instanceof Type.Block block) {
            return block(block.shape(), sides, at);
        }
        if (divisible && type instanceof Type.Dict dict) {
            return entries(dict, sides, at);
        }
        if (divisible && type instanceof Type.Many many && many.order() != Type.Order.LIST) {
            return many.order() == Type.Order.SET
                    ? set(many, sides, at)
                    : new Value.Arr(List.of(element(
                            many.element(), sides.map(side -> side.get(0).or(Value.empty())), step(at, 0))));
        }
        Verdict verdict =
                sides.judge(same, Value::isNull, guessed.test(at.path().property()));
        edits.put(verdict, at);
        return choice.apply(verdict, sides);
    }

    private Value entries(Type.Dict type, Sides<Value> sides, Edit at) {
        var keys = new LinkedHashSet<>(sides.declared().fields().keySet());
        keys.addAll(sides.live().fields().keySet());
        var merged = new LinkedHashMap<String, Value>();
        for (String key : keys) {
            merged.put(key, element(type.element(), sides.map(side -> side.get(key)), step(at, key)));
        }
        merged.values().removeIf(Value::isNull);
        return new Value.Obj(merged);
    }

    private Value set(Type.Many type, Sides<Value> sides, Edit at) {
        Sides<Elements> elements = sides.map(side -> new Elements(type, side));
        var seen = new HashSet<Object>();
        var merged = new ArrayList<Value>();
        Stream.concat(sides.declared().items().stream(), sides.live().items().stream())
                .filter(item -> seen.add(Meaning.identity(type.element(), item)))
                .forEach(item -> merged.add(element(
                        type.element(),
                        elements.map(side -> side.counterpart(item, 0)),
                        new Edit(
                                at.path().at(elements.declared().indexOf(item, 0)),
                                at.label() + "[" + nameOf(type.element(), item) + "]"))));
        merged.removeIf(Value::isNull);
        return new Value.Arr(merged);
    }

    private static String nameOf(Type type, Value item) {
        if (!(type instanceof Type.Block block)) {
            return item.text();
        }
        Collection<Field> fields = block.shape().keys().isEmpty()
                ? block.shape().fields()
                : block.shape().keys();
        return fields.stream()
                .filter(field -> !field.has(Secret.class))
                .map(field -> item.get(field.name()).text())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private static Edit step(Edit at, Object step) {
        String own = PropertyPath.ROOT.at(step).toString();
        return new Edit(
                at.path().at(step), at.label() + (at.label().isEmpty() || own.startsWith("[") ? "" : ".") + own);
    }
}
