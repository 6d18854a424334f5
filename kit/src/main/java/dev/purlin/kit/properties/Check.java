package dev.purlin.kit.properties;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Words;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a program's inputs against their record, and returns them as they will be stored, with defaults applied. */
public final class Check {
    /** The bridge's list of properties that were filled in, kept so that a stack can go back to it. */
    public static final String DEFAULTS = "__defaults";

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,20}(\\.\\d{1,20})?");

    private final Problems problems;
    private int malformed;

    private Check(Problems problems) {
        this.problems = problems;
    }

    public static Value inputs(Shape shape, Value given, Problems problems) {
        return new Check(problems).block(shape, given, PropertyPath.ROOT);
    }

    /** The inputs with a property recorded as filled in by the provider. */
    public static Value defaulted(Value inputs, String property, Value value) {
        List<Value> names = Stream.concat(inputs.get(DEFAULTS).items().stream(), Stream.of(new Value.Str(property)))
                .sorted(Comparator.comparing(Value::text))
                .toList();
        return inputs.with(property, value).with(DEFAULTS, new Value.Arr(names));
    }

    private Value block(Shape shape, Value raw, PropertyPath path) {
        int before = malformed;
        Value given = knownNames(shape, raw, path);
        Value checked = shape.build(field -> property(field, given.get(field.name()), path.at(field.name())));
        for (Field field : shape.fields()) {
            boolean matters = !field.fallback().equals(field.type().zero()) && !field.has(Shared.class);
            if (checked.get(field.name()).isNull() && !field.fallback().isNull() && matters) {
                checked = defaulted(checked, field.name(), field.fallback());
            }
        }
        // A record's own rules may rely on its types and formats being right.
        if (malformed == before) {
            rules(shape.record(), checked, problems.at(path));
        }
        return checked;
    }

    private static void rules(Class<?> record, Value value, Problems problems) {
        if (Checked.class.isAssignableFrom(record)) {
            ((Checked) Records.bind(record, value)).check(problems);
        }
        Arrays.stream(record.getRecordComponents())
                .filter(component -> component.isAnnotationPresent(Inline.class))
                .forEach(component -> rules(component.getType(), value, problems));
    }

    private Value knownNames(Shape shape, Value raw, PropertyPath path) {
        var given = new LinkedHashMap<String, Value>();
        raw.fields().forEach((name, value) -> {
            // Python passes a dictionary's keys through untranslated when it cannot resolve the type.
            Optional<Field> field = shape.field(name).or(() -> shape.field(camelCase(name)));
            if (name.startsWith("__") || value.isNull()) {
                return;
            }
            if (field.isPresent() && field.get().isInput()) {
                given.put(field.get().name(), value);
            } else if (field.isPresent()) {
                problems.addNow(path.at(name), "is an output and cannot be set; remove it");
            } else {
                List<String> inputs = shape.fields().stream()
                        .filter(known -> known.isInput() && !known.has(Unlisted.class))
                        .map(Field::name)
                        .toList();
                String mend = Words.nearest(name, inputs)
                        .map(near -> "did you mean " + near + "?")
                        .orElse(inputs.isEmpty() ? "remove it" : "choose from " + String.join(", ", inputs));
                problems.addNow(path.at(name), "is not a known property; " + mend);
            }
        });
        return new Value.Obj(given);
    }

    private static String camelCase(String name) {
        return Pattern.compile("_(\\p{Alnum})")
                .matcher(name)
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }

    private Value property(Field field, Value value, PropertyPath path) {
        if (value.isNull() && field.role() == Field.Role.REQUIRED) {
            malformed++;
            problems.addNow(path, "is required; set it");
        }
        return value.isNull() ? NULL : value(field, field.type(), value, path);
    }

    private Value value(Field field, Type type, Value wrapped, PropertyPath path) {
        Value value = wrapped.open();
        if (value.isUnknown()) {
            return wrapped;
        }
        if (type instanceof Type.Block block && value instanceof Value.Obj) {
            return wrapped.sameSecrecy(block(block.shape(), value, path));
        }
        if (type instanceof Type.Dict dict && value instanceof Value.Obj) {
            var entries = new LinkedHashMap<String, Value>();
            value.fields().forEach((key, entry) -> {
                if (entry.isNull() && field.keepsNullEntries()) {
                    entries.put(key, dict.element().zero());
                } else if (!entry.isNull() && !(key.equals(DEFAULTS) && entry instanceof Value.Arr)) {
                    entries.put(key, value(field, dict.element(), entry, path.at(key)));
                }
            });
            return wrapped.sameSecrecy(new Value.Obj(entries));
        }
        if (type instanceof Type.Many many && value instanceof Value.Arr) {
            return wrapped.sameSecrecy(array(field, many, value, path));
        }
        Optional<Value> scalar = scalar(type, value);
        if (scalar.isEmpty()) {
            malformed++;
            problems.addNow(path, "must be " + describe(type) + ", not " + describe(value));
            return wrapped;
        }
        limits(field, type, scalar.get(), path);
        return wrapped.sameSecrecy(scalar.get());
    }

    private Value array(Field field, Type.Many type, Value value, PropertyPath path) {
        var items = new ArrayList<Value>();
        for (Value item : value.items()) {
            items.add(value(field, type.element(), item, path.at(items.size())));
        }
        var array = new Value.Arr(items);
        if (type.order() == Type.Order.SINGLE && items.size() > 1) {
            problems.addNow(path, "takes one element at most; merge them into one");
        }
        if (type.order() == Type.Order.SET && type.element() instanceof Type.Block block) {
            var elements = new Elements(type, array);
            String keys = block.shape().keys().stream().map(Field::name).collect(Collectors.joining(" and "));
            for (int i = 0; i < items.size(); i++) {
                int first = elements.indexOf(items.get(i), i);
                if (first < i && !Meaning.same(block, items.get(first), items.get(i))) {
                    problems.addNow(path.at(i), "has the same " + keys + " as element " + first + "; keep one of them");
                }
            }
        }
        return array;
    }

    /** Scalars are converted as loosely as the bridge does it, since programs rely on that. */
    private static Optional<Value> scalar(Type type, Value value) {
        String text = value.text();
        if (type instanceof Type.Text) {
            boolean scalar = value instanceof Value.Str || !text.isEmpty();
            return scalar ? Optional.of(new Value.Str(text)) : Optional.empty();
        }
        if (type == Type.Scalar.BOOLEAN && (text.equals("true") || text.equals("false"))) {
            return Optional.of(new Value.Bool(text.equals("true")));
        }
        if ((type == Type.Scalar.INTEGER || type == Type.Scalar.NUMBER)
                && (value instanceof Value.Num || NUMBER.matcher(text).matches())) {
            double number = Double.parseDouble(text);
            boolean fits = type == Type.Scalar.NUMBER ? Double.isFinite(number) : number % 1 == 0;
            return fits ? Optional.of(new Value.Num(number)) : Optional.empty();
        }
        return Optional.empty();
    }

    private void limits(Field field, Type type, Value value, PropertyPath path) {
        if (value instanceof Value.Num number) {
            boolean wide = field.component().getGenericType().getTypeName().matches(".*([Ll]ong|BigInteger|ouble).*");
            long min = field.find(Range.class).map(Range::min).orElse(Long.MIN_VALUE);
            long max = field.find(Range.class).map(Range::max).orElse(Long.MAX_VALUE);
            min = wide ? min : Math.max(min, Integer.MIN_VALUE);
            max = wide ? max : Math.min(max, Integer.MAX_VALUE);
            // Zero stands for "unset" unless the property tells the two apart.
            boolean unset =
                    field.role() != Field.Role.REQUIRED && type == field.type() && Meaning.isUnset(field, value);
            if (!unset && number.value() < min) {
                problems.addNow(path, "must be at least " + min);
            } else if (max != Long.MAX_VALUE && number.value() > max) {
                problems.addNow(path, "must be at most " + max);
            }
        }
        boolean unset = value.text().isEmpty() && field.role() != Field.Role.REQUIRED && type == field.type();
        if (type instanceof Type.Text text && !unset) {
            long length = value.text().codePoints().count();
            field.find(Range.class)
                    .filter(range -> length > range.max())
                    .ifPresent(range -> problems.addNow(
                            path, "has " + length + " characters; shorten it to " + range.max() + " at most"));
            field.find(OneOf.class)
                    .map(allowed -> List.of(allowed.value()))
                    .filter(allowed -> !allowed.contains(value.text()))
                    .ifPresent(allowed -> problems.addNow(path, "must be one of " + String.join(", ", allowed)));
            try {
                text.format().ifPresent(format -> format.canonical(value.text()));
            } catch (IllegalArgumentException e) {
                malformed++;
                problems.addNow(path, String.valueOf(e.getMessage()));
            }
        }
    }

    private static String describe(Type type) {
        if (type instanceof Type.Scalar scalar) {
            return switch (scalar) {
                case BOOLEAN -> "true or false";
                case INTEGER -> "a whole number";
                case NUMBER -> "a number";
            };
        }
        return describe(type.zero());
    }

    private static String describe(Value value) {
        if (value instanceof Value.Num number) {
            return number.value() % 1 == 0 ? "a number" : "a fraction";
        }
        if (value instanceof Value.Str || value instanceof Value.Bool) {
            return value instanceof Value.Str ? "a string" : "a boolean";
        }
        return value instanceof Value.Arr ? "a list" : value.isNull() ? "null" : "an object";
    }
}
