package dev.purlin.kit.properties;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.Optional;

/** Walks the records inside a value, beside their counterparts in two other values. */
final class Blocks {
    /** Gives a property's new value, or nothing to have the walk go on inside it. */
    interface Rule {
        Optional<Value> apply(Field field, Value value, Value first, Value second);
    }

    private Blocks() {}

    /** Rebuilds every record by the rule. Keys that are not properties, such as the bridge's, are left out. */
    static Value rebuild(Type type, Value value, Value first, Value second, Rule rule) {
        if (!(type.innermost() instanceof Type.Block) || value.isNull() || value.isUnknown()) {
            // An import through the bridge leaves its marker inside maps.
            boolean marked = type instanceof Type.Dict && value.get(Check.DEFAULTS) instanceof Value.Arr;
            return marked ? value.with(Check.DEFAULTS, NULL) : value;
        }
        if (type instanceof Type.Block block) {
            return value.sameSecrecy(block.shape().build(field -> {
                Value own = value.get(field.name());
                Value inFirst = first.get(field.name());
                Value inSecond = second.get(field.name());
                return rule.apply(field, own, inFirst, inSecond)
                        .orElseGet(() -> rebuild(field.type(), own, inFirst, inSecond, rule));
            }));
        }
        return Elements.rebuild(type, value, first, second, (inner, item, a, b) -> rebuild(inner, item, a, b, rule));
    }
}
