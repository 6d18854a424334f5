package dev.purlin.kit.properties;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Normalised;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares values by what they mean: defaults filled in, empty the same as unset, sets unordered, formats applied. */
public final class Meaning {
    private static final Object NOTHING = new Object();

    private Meaning() {}

    public static boolean same(Field field, Value a, Value b) {
        return of(field, a).equals(of(field, b));
    }

    /** For elements and map entries, where an empty one still differs from none. */
    public static boolean same(Type type, Value a, Value b) {
        return (a.isNull() || b.isNull())
                ? a.isNull() == b.isNull()
                : of(type, a).equals(of(type, b));
    }

    /** Whether the value says no more than leaving the property out would. */
    public static boolean isUnset(Field field, Value value) {
        return same(field, value, NULL);
    }

    /** Whether this is a zero that is no change to a program which does not declare the property. */
    static boolean isUnaskedZero(Field field, Value value) {
        return field.find(Exact.class).filter(Exact::whenDeclared).isPresent()
                && same(field.type(), value, field.type().zero());
    }

    /** What a set's element is matched by: its keys if it has any, otherwise all of it. */
    static Object identity(Type element, Value item) {
        if (element instanceof Type.Block block && !block.shape().keys().isEmpty() && !item.isUnknown()) {
            return block.shape().keys().stream()
                    .map(key -> of(key, item.get(key.name())))
                    .toList();
        }
        return of(element, item);
    }

    private static Object of(Field field, Value given) {
        Value value = given.or(field.fallback());
        if (value.isNull()) {
            return NOTHING;
        }
        Object meaning = of(field.type(), value);
        return !field.exact() && meaning.equals(of(field.type(), field.type().zero())) ? NOTHING : meaning;
    }

    private static Object of(Type type, Value value) {
        if (value.isUnknown()) {
            // It may turn out to be anything, so it equals nothing.
            return new Object();
        }
        if (type instanceof Type.Block block) {
            Class<?> record = block.shape().record();
            Value normal = Normalised.class.isAssignableFrom(record) && !value.hasUnknown()
                    ? Records.toValue(((Normalised) Records.bind(record, value)).normalised())
                    : value;
            var fields = new HashMap<String, Object>();
            for (Field field : block.shape().fields()) {
                Value own = normal.get(field.name());
                if (field.isInput() && !own.isNull()) {
                    Object meaning = of(field, own);
                    if (!meaning.equals(of(field, NULL))) {
                        fields.put(field.name(), meaning);
                    }
                }
            }
            return fields;
        }
        if (type instanceof Type.Dict dict) {
            var entries = new HashMap<String, Object>();
            value.fields().forEach((key, entry) -> entries.put(key, of(dict.element(), entry)));
            return entries;
        }
        if (type instanceof Type.Many many) {
            Stream<Object> items = value.items().stream().map(item -> of(many.element(), item));
            return switch (many.order()) {
                case LIST -> items.toList();
                case SET -> items.collect(Collectors.toSet());
                case SINGLE -> items.findFirst().orElse(Map.of());
            };
        }
        String text = value.text();
        if (type instanceof Type.Text string && string.format().isPresent() && !text.isEmpty()) {
            try {
                return string.format().get().canonical(text);
            } catch (IllegalArgumentException notInFormat) {
                return text;
            }
        }
        return text;
    }
}
