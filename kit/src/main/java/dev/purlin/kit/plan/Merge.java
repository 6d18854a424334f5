package dev.purlin.kit.plan;

import dev.purlin.kit.annotation.Secret;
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
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The three-way merge of recorded, live and declared values. Records merge by property, maps by key and sets by
 * element; an ordered list is one value.
 */
public final class Merge {
    /** A place that was edited outside. An element of a set is named by its content, since it has no fixed index. */
    public record Edit(PropertyPath path, String label) {}

    private final Predicate<String> unfinished;
    private final List<Edit> resumed = new ArrayList<>();
    private final List<Edit> overwritten = new ArrayList<>();
    private final List<Edit> leftAlone = new ArrayList<>();
    private final Value result;

    /** In a property that a failed write left {@code unfinished}, a declared value that the server lacks is ours to write. */
    public Merge(Shape shape, Value recorded, Value live, Value declared, Predicate<String> unfinished) {
        this.unfinished = unfinished;
        this.result = block(shape, new Sides(recorded, live, declared), new Edit(PropertyPath.ROOT, ""));
    }

    public Value result() {
        return result;
    }

    /** Outside edits that the result does not keep. */
    public List<Edit> overwritten() {
        return overwritten;
    }

    /** Outside edits that the result keeps. */
    public List<Edit> leftAlone() {
        return leftAlone;
    }

    /** Values in unfinished properties that the result replaces. Nothing tells whether they are outside edits. */
    public List<Edit> resumed() {
        return resumed;
    }

    private record Sides(Value recorded, Value live, Value declared) {
        Sides map(UnaryOperator<Value> part) {
            return new Sides(part.apply(recorded), part.apply(live), part.apply(declared));
        }

        boolean allPresent() {
            return !recorded.isNull() && !live.isNull() && !declared.isNull();
        }
    }

    private Value block(Shape shape, Sides sides, Edit at) {
        return shape.build(field -> {
            Sides own = sides.map(side -> side.get(field.name()));
            if (!field.isInput() || field.isKept()) {
                return field.isInput() ? own.declared() : own.live();
            }
            boolean divisible = !field.exact() || own.allPresent();
            return value(field.type(), own, step(at, field.name()), divisible, (a, b) -> Meaning.same(field, a, b));
        });
    }

    private Value element(Type type, Sides sides, Edit at) {
        return value(type, sides, at, sides.allPresent(), (a, b) -> Meaning.same(type, a, b));
    }

    private Value value(Type type, Sides sides, Edit at, boolean divisible, BiPredicate<Value, Value> same) {
        if (same.test(sides.live(), sides.recorded()) || same.test(sides.live(), sides.declared())) {
            return sides.declared();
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
        boolean untouched = same.test(sides.recorded(), sides.declared());
        if (unfinished.test(at.path().property())
                && !sides.declared().isNull()
                && (untouched || sides.live().isNull())) {
            if (!sides.live().isNull()) {
                resumed.add(at);
            }
            return sides.declared();
        }
        (untouched ? leftAlone : overwritten).add(at);
        return untouched ? sides.live() : sides.declared();
    }

    private Value entries(Type.Dict type, Sides sides, Edit at) {
        var keys = new LinkedHashSet<>(sides.declared().fields().keySet());
        keys.addAll(sides.live().fields().keySet());
        var merged = new LinkedHashMap<String, Value>();
        for (String key : keys) {
            merged.put(key, element(type.element(), sides.map(side -> side.get(key)), step(at, key)));
        }
        merged.values().removeIf(Value::isNull);
        return new Value.Obj(merged);
    }

    private Value set(Type.Many type, Sides sides, Edit at) {
        var recorded = new Elements(type, sides.recorded());
        var live = new Elements(type, sides.live());
        var declared = new Elements(type, sides.declared());
        var seen = new HashSet<Object>();
        var merged = new ArrayList<Value>();
        Stream.concat(sides.declared().items().stream(), sides.live().items().stream())
                .filter(item -> seen.add(Meaning.identity(type.element(), item)))
                .forEach(item -> merged.add(element(
                        type.element(),
                        new Sides(
                                recorded.counterpart(item, 0),
                                live.counterpart(item, 0),
                                declared.counterpart(item, 0)),
                        new Edit(
                                at.path().at(declared.indexOf(item, 0)),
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
