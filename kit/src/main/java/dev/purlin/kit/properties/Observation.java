package dev.purlin.kit.properties;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Map;

/** Turns what a server reports into outputs and inputs, in the user's own spelling and order wherever those still hold. */
public final class Observation {
    private Observation() {}

    /** The live properties, with what only the prior ones know and with every promised output present. */
    public static Value outputs(Shape shape, Value live, Value prior) {
        return shape.build(field -> {
            Value own = live.get(field.name());
            Value before = prior.get(field.name());
            if (field.isKept() && !before.isNull()) {
                return before;
            }
            if (own.children().isEmpty() && !before.isNull() && field.isInput() && Meaning.same(field, own, before)) {
                // A block that the server leaves out has no outputs of its own to keep.
                return before;
            }
            if (field.isInput() && lacksOnlyBlanks(field, own, before)) {
                return before;
            }
            if (own.isNull()) {
                return field.isAlwaysPresent()
                        ? field.fallback().or(field.type().zero())
                        : NULL;
            }
            return output(field.type(), own, before);
        });
    }

    /** Splitting an empty string gives a list with a blank in it, which a server that joins its lists cannot hold. */
    private static boolean lacksOnlyBlanks(Field field, Value live, Value prior) {
        List<Value> named = prior.items().stream()
                .filter(item -> !(item instanceof Value.Str text && text.value().isBlank()))
                .toList();
        return named.size() < prior.items().size() && Meaning.same(field, live, new Value.Arr(named));
    }

    /**
     * The outputs without the empty and default values that the stored ones and the inputs did without. They say
     * nothing, and the bridge would take them for changes if the stack went back to it.
     */
    public static Value asSparseAs(Shape shape, Value outputs, Value stored, Value inputs) {
        if (stored.fields().isEmpty() || outputs.isNull() || outputs.isUnknown()) {
            return outputs;
        }
        return shape.build(field -> {
            Value own = outputs.get(field.name());
            Value before = stored.get(field.name());
            Value given = inputs.get(field.name());
            if (before.isNull() && given.isNull()) {
                boolean promised = field.isAlwaysPresent() || field.holds(inner -> !inner.isInput());
                return !promised && Meaning.isUnset(field, own) ? NULL : own;
            }
            return field.type() instanceof Type.Block block ? asSparseAs(block.shape(), own, before, given) : own;
        });
    }

    private static Value output(Type type, Value live, Value prior) {
        if (type instanceof Type.Block block) {
            return outputs(block.shape(), live, prior);
        }
        if (type instanceof Type.Text || type instanceof Type.Scalar) {
            return Meaning.same(type, live, prior) ? prior : live;
        }
        Value ordered = live;
        if (type instanceof Type.Many many && many.order() == Type.Order.SET) {
            var before = new Elements(many, prior);
            ordered = new Value.Arr(live.items().stream()
                    .map(item -> Map.entry(before.indexOf(item, 0), item))
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .toList());
        }
        return Elements.rebuild(type, ordered, prior, NULL, (inner, item, before, none) -> output(inner, item, before));
    }

    /**
     * The inputs that would declare these outputs. An import also declares what the server computed; a refresh adds
     * nothing that the program left to others.
     */
    public static Value inputs(Shape shape, Value outputs, Value oldInputs, boolean importing) {
        return input(shape.type(), outputs, oldInputs, importing);
    }

    private static Value input(Type type, Value output, Value old, boolean importing) {
        if (!(type instanceof Type.Block block)) {
            return Meaning.same(type, output, old)
                    ? old
                    : Elements.rebuild(
                            type, output, old, NULL, (inner, item, was, none) -> input(inner, item, was, importing));
        }
        Value inputs = block.shape().build(field -> {
            Value own = output.get(field.name());
            Value was = old.get(field.name());
            boolean others =
                    field.role() == Field.Role.COMPUTED || field.has(Shared.class) || Meaning.isUnaskedZero(field, own);
            boolean imported = !field.has(Obsolete.class)
                    && field.find(Computed.class).map(Computed::imported).orElse(true)
                    && field.find(Shared.class)
                            .map(Shared::unset)
                            .filter(unset -> !unset.isEmpty() && unset.equals(own.text()))
                            .isEmpty();
            if (!field.isInput() || (was.isNull() && others && !(importing && imported))) {
                return NULL;
            }
            if (field.isKept() && !was.isNull()) {
                return was;
            }
            if (Meaning.same(field, own, was) && (!was.isNull() || field.role() != Field.Role.REQUIRED)) {
                return was;
            }
            Value now = own.isNull() ? NULL : input(field.type(), own, was, importing);
            return was.isNull() && field.role() != Field.Role.REQUIRED && Meaning.isUnset(field, now) ? NULL : now;
        });
        return inputs.with(Check.DEFAULTS, old.get(Check.DEFAULTS));
    }
}
