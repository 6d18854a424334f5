package dev.purlin.kit.properties;

import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** The differences in meaning between recorded and declared properties. */
public final class Diff {
    public enum Kind {
        ADD,
        DELETE,
        UPDATE
    }

    public record Change(PropertyPath path, Kind kind, boolean replaces) {}

    /** A change with both its values. */
    public record Detail(PropertyPath path, Value old, Value now, boolean replaces) {}

    private Diff() {}

    public static List<Change> between(Shape shape, Value recorded, Value declared) {
        return details(shape, recorded, declared).stream()
                .map(one -> new Change(one.path(), kind(one.old(), one.now()), one.replaces()))
                .toList();
    }

    public static List<Detail> details(Shape shape, Value recorded, Value declared) {
        return inside(shape.type(), recorded, declared, PropertyPath.ROOT, false);
    }

    /** Joins changes that share a path, as an addition and a removal at one index of a set do. */
    public static List<Change> joined(Stream<Change> changes) {
        var byPath = new LinkedHashMap<PropertyPath, Change>();
        changes.forEach(change -> byPath.merge(
                change.path(), change, (a, b) -> new Change(a.path(), Kind.UPDATE, a.replaces() || b.replaces())));
        return List.copyOf(byPath.values());
    }

    private static List<Detail> property(Field field, Value old, Value now, PropertyPath path, boolean within) {
        if (!field.isInput() || Meaning.same(field, old, now)) {
            return List.of();
        }
        boolean replaces = within || field.replaces();
        if (now.isUnknown()) {
            return List.of(new Detail(path, old, now, replaces || field.holds(Field::replaces)));
        }
        List<Detail> inner = inside(field.type(), old, now, path, replaces);
        if (inner.isEmpty() || (field.type() instanceof Type.Block && (old.isNull() || now.isNull()))) {
            return List.of(new Detail(path, old, now, replaces || inner.stream().anyMatch(Detail::replaces)));
        }
        return inner;
    }

    private static List<Detail> element(Type type, Value old, Value now, PropertyPath path, boolean replaces) {
        if (Meaning.same(type, old, now)) {
            return List.of();
        }
        boolean whole = old.isNull() || now.isNull() || now.isUnknown();
        List<Detail> inner = whole ? List.of() : inside(type, old, now, path, replaces);
        return inner.isEmpty() ? List.of(new Detail(path, old, now, replaces)) : inner;
    }

    private static List<Detail> inside(Type type, Value old, Value now, PropertyPath path, boolean replaces) {
        var changes = new ArrayList<Detail>();
        if (type instanceof Type.Block block) {
            for (Field field : block.shape().fields()) {
                String name = field.name();
                changes.addAll(property(field, old.get(name), now.get(name), path.at(name), replaces));
            }
        } else if (type instanceof Type.Dict dict) {
            var keys = new LinkedHashSet<>(old.fields().keySet());
            keys.addAll(now.fields().keySet());
            for (String key : keys) {
                changes.addAll(element(dict.element(), old.get(key), now.get(key), path.at(key), replaces));
            }
        } else if (type instanceof Type.Many many
                && many.order() == Type.Order.SINGLE
                && !now.get(0).isUnknown()) {
            changes.addAll(inside(many.element(), old.get(0), now.get(0), path.at(0), replaces));
        } else if (type instanceof Type.Many many) {
            var inOld = new Elements(many, old);
            var inNew = new Elements(many, now);
            for (int i = 0; i < now.items().size(); i++) {
                changes.addAll(
                        element(many.element(), inOld.counterpart(now.get(i), i), now.get(i), path.at(i), replaces));
            }
            for (int i = 0; i < old.items().size(); i++) {
                if (inNew.counterpart(old.get(i), i).isNull()) {
                    changes.add(new Detail(path.at(i), old.get(i), Value.Special.NULL, replaces));
                }
            }
        }
        return changes;
    }

    private static Kind kind(Value old, Value now) {
        return old.isNull() ? Kind.ADD : now.isNull() ? Kind.DELETE : Kind.UPDATE;
    }
}
