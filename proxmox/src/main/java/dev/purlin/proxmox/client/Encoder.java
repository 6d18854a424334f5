package dev.purlin.proxmox.client;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Collects the parameters of one record. */
final class Encoder {
    private static final Pattern LIST_SEPARATOR = Pattern.compile("[,;\\s]");

    /** The parameters that are property strings, by name. */
    final Map<String, PropertyString> strings = new LinkedHashMap<>();

    /** Every parameter that the record can have, with the property behind it. */
    final Map<String, Wire> wires = new LinkedHashMap<>();

    private final Params plain = Params.none();
    private final BiConsumer<PropertyPath, String> refuse;
    private final boolean nested;

    Encoder(BiConsumer<PropertyPath, String> refuse, boolean nested) {
        this.refuse = refuse;
        this.nested = nested;
    }

    static Encoder strict() {
        return new Encoder(
                (path, text) -> {
                    throw new ProviderException(path + " " + text);
                },
                false);
    }

    Encoder add(Record record) {
        return add(Shape.of(record.getClass()), Records.toValue(record), PropertyPath.ROOT);
    }

    Params params() {
        Params params = Params.none().and(plain);
        strings.forEach((name, string) -> params.set(name, Optional.of(string).filter(text -> !text.isEmpty())));
        return params;
    }

    PropertyString propertyString(Shape shape, Value value, PropertyPath path) {
        Params inner = new Encoder(refuse, true).add(shape, value, path).params();
        PropertyString string = PropertyString.parse("", Wire.bareKey(shape));
        inner.names().forEach(name -> string.set(name, inner.get(name)));
        return string;
    }

    private Encoder add(Shape shape, Value value, PropertyPath at) {
        for (Wire wire : Wire.of(shape)) {
            Value own = value.get(wire.field().name());
            PropertyPath path = at.at(wire.field().name());
            if (wire.flattened().isPresent()) {
                add(wire.flattened().get(), own, path);
            } else if (wire.field().isInput()) {
                wires.put(wire.name().replaceFirst("\\..*", ""), wire);
                if (isSent(wire, own)) {
                    add(wire, own, path);
                }
            }
        }
        return this;
    }

    /** An empty value is sent only where leaving it out could mean something else, since old servers refuse new names. */
    private static boolean isSent(Wire wire, Value value) {
        Field field = wire.field();
        if (value.isNull() || !(field.type() instanceof Type.Scalar)) {
            return !value.isNull() && !value.equals(field.type().zero()) && !holdsOnlyBlanks(value);
        }
        return !(value.equals(field.type().zero()) && Meaning.isUnset(field, value))
                || field.role() == Field.Role.REQUIRED
                || (field.role() == Field.Role.COMPUTED && value instanceof Value.Bool)
                || wire.is(Param::inverted)
                || wire.text(Param::absent).isPresent();
    }

    private static boolean holdsOnlyBlanks(Value value) {
        return value instanceof Value.Arr && value.items().stream().allMatch(Encoder::isBlank);
    }

    /** Splitting an empty string gives such an element. Proxmox would drop it or refuse it. */
    private static boolean isBlank(Value element) {
        return element instanceof Value.Str && element.text().isBlank();
    }

    private void add(Wire wire, Value value, PropertyPath path) {
        Type type = wire.field().type();
        String[] name = wire.name().split("\\.", 2);
        if (name.length == 2) {
            strings.computeIfAbsent(name[0], unused -> PropertyString.parse("", ""))
                    .set(name[1], part(text(wire, value, path, true), path));
        } else if (wire.conversion().isEmpty() && (type instanceof Type.Block || type instanceof Type.Dict)) {
            strings.put(name[0], propertyString(type, value, path));
        } else if (wire.conversion().isEmpty()
                && type instanceof Type.Many many
                && (wire.is(Param::repeated) || many.element() instanceof Type.Block)) {
            plain.set(
                    name[0],
                    IntStream.range(0, value.items().size())
                            .filter(i -> !isBlank(value.get(i)))
                            .mapToObj(i -> many.element() instanceof Type.Block
                                    ? propertyString(many.element(), value.get(i), path.at(i))
                                            .toString()
                                    : value.get(i).text())
                            .toList());
        } else {
            String text = text(wire, value, path, nested);
            plain.set(name[0], nested ? part(text, path) : text);
        }
    }

    private PropertyString propertyString(Type type, Value value, PropertyPath path) {
        if (type instanceof Type.Block block) {
            return propertyString(block.shape(), value, path);
        }
        PropertyString string = PropertyString.empty();
        value.fields().forEach((key, entry) -> {
            if (key.matches("[^,=\\s]+")) {
                string.set(key, part(scalar(entry), path.at(key)));
            } else {
                refuse.accept(path.at(key), "must have a key without commas, spaces and equals signs");
            }
        });
        return string;
    }

    private String text(Wire wire, Value value, PropertyPath path, boolean inString) {
        Optional<Param.Conversion> conversion = wire.conversion();
        if (conversion.isPresent()) {
            return conversion.get().toWire(value);
        }
        if (value instanceof Value.Bool flag) {
            return Params.text(flag.value() != wire.is(Param::inverted));
        }
        if (!(wire.field().type() instanceof Type.Many)) {
            return value.text();
        }
        var joined = new StringJoiner(wire.text(Param::separator).orElse(inString ? ";" : ","));
        for (int i = 0; i < value.items().size(); i++) {
            if (isBlank(value.get(i))) {
                continue;
            }
            if (LIST_SEPARATOR.matcher(value.get(i).text()).find()) {
                refuse.accept(
                        path.at(i),
                        "must not hold a comma, a semicolon or a space; give each name as an element of its own");
            } else {
                joined.add(scalar(value.get(i)));
            }
        }
        return joined.toString();
    }

    private static String scalar(Value value) {
        return value instanceof Value.Bool flag ? Params.text(flag.value()) : value.text();
    }

    private String part(String text, PropertyPath path) {
        try {
            return new PropertyString.Part().canonical(text);
        } catch (IllegalArgumentException e) {
            refuse.accept(path, String.valueOf(e.getMessage()));
            return "";
        }
    }
}
