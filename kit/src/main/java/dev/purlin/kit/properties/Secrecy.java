package dev.purlin.kit.properties;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts secrets back on values that were worked on in the open. */
public final class Secrecy {
    private Secrecy() {}

    /** Hides the properties that are always secret. */
    public static Value declared(Type type, Value value) {
        if (type instanceof Type.Block block) {
            Value marked = value;
            for (Field field : block.shape().fields()) {
                Value own = value.get(field.name());
                if (!own.isNull() && field.holds(Secrecy::isSecret)) {
                    marked = marked.with(field.name(), isSecret(field) ? own.hide() : declared(field.type(), own));
                } else if (field.format()
                        .filter(format -> format.holdsSecret(own.text()))
                        .isPresent()) {
                    marked = marked.with(field.name(), own.hide());
                }
            }
            return marked;
        }
        return Elements.rebuild(type, value, NULL, NULL, (inner, item, first, second) -> declared(inner, item));
    }

    /** Hides what is always secret, what is secret in any of the sources, and what is derived from those. */
    public static Value restore(Shape shape, Value value, Value... sources) {
        Value marked = value;
        for (Value source : sources) {
            marked = copy(source, marked);
        }
        marked = declared(shape.type(), marked);
        for (Field field : shape.fields()) {
            for (String origin : field.find(From.class).map(From::value).orElse(new String[0])) {
                if (marked.get(origin).hasSecret()
                        || Arrays.stream(sources)
                                .anyMatch(source -> source.get(origin).hasSecret())) {
                    marked = marked.with(field.name(), marked.get(field.name()).hide());
                }
            }
        }
        return withoutEchoes(shape, marked, sources);
    }

    /** Hides what a read has found anew, if it repeats one of the earlier secrets. */
    public static Value withCopiesHidden(Value value, Value earlier) {
        if (!earlier.hasSecret()) {
            return value;
        }
        var secrets = new Redactor();
        secrets.addSecretsIn(earlier);
        return withCopiesHidden(value, earlier, secrets);
    }

    private static Value withCopiesHidden(Value value, Value earlier, Redactor secrets) {
        if (value instanceof Value.Obj) {
            var fields = new LinkedHashMap<>(value.fields());
            fields.replaceAll((key, field) -> withCopiesHidden(field, earlier.get(key), secrets));
            return new Value.Obj(fields);
        }
        return !value.equals(earlier) && repeats(value, secrets) ? value.hide() : value;
    }

    /** The value with nothing in the places of its secrets. */
    public static Value without(Value value) {
        return value instanceof Value.Hidden ? NULL : value.map(Secrecy::without);
    }

    /** The places that are secret. An array counts as one place, since its elements move. */
    public static Stream<PropertyPath> places(Value value) {
        if (value instanceof Value.Obj) {
            return value.fields().entrySet().stream()
                    .flatMap(field -> places(field.getValue()).map(PropertyPath.ROOT.at(field.getKey())::then));
        }
        return value.hasSecret() ? Stream.of(PropertyPath.ROOT) : Stream.empty();
    }

    /** The value with whatever it has at these places hidden. */
    public static Value hiding(Value value, Collection<PropertyPath> places) {
        if (places.isEmpty() || places.contains(PropertyPath.ROOT) || !(value instanceof Value.Obj)) {
            return places.isEmpty() ? value : value.hide();
        }
        Map<String, List<PropertyPath>> inside = places.stream()
                .collect(Collectors.groupingBy(
                        PropertyPath::property, Collectors.mapping(PropertyPath::rest, Collectors.toList())));
        var fields = new LinkedHashMap<>(value.fields());
        fields.replaceAll((key, field) -> hiding(field, inside.getOrDefault(key, List.of())));
        return new Value.Obj(fields);
    }

    /** A value that the server fills in may repeat a secret input, as an ID that defaults to the name does. */
    private static Value withoutEchoes(Shape shape, Value value, Value... sources) {
        var secrets = new Redactor();
        Stream.of(sources).forEach(secrets::addSecretsIn);
        Value marked = value;
        for (Field field : shape.fields()) {
            Value own = value.get(field.name());
            boolean filledIn = !field.isInput() || field.role() == Field.Role.COMPUTED;
            if (filledIn && !(own instanceof Value.Hidden) && repeats(own, secrets)) {
                marked = marked.with(field.name(), own.hide());
            }
        }
        return marked;
    }

    private static boolean repeats(Value value, Redactor secrets) {
        return value instanceof Value.Str text
                ? secrets.isIn(text.value())
                : !(value instanceof Value.Hidden)
                        && value.children().stream().anyMatch(child -> repeats(child, secrets));
    }

    public static boolean isSecret(Field field) {
        return field.has(Secret.class);
    }

    private static Value copy(Value source, Value target) {
        if (target instanceof Value.Hidden || !source.hasSecret()) {
            return target;
        }
        if (source instanceof Value.Obj && target instanceof Value.Obj) {
            var fields = new LinkedHashMap<String, Value>();
            target.fields().forEach((key, field) -> fields.put(key, copy(source.get(key), field)));
            return new Value.Obj(fields);
        }
        // Elements move, so a secret in an array covers the array unless nothing in it has changed.
        if (source instanceof Value.Arr && !target.hasSecret() && source.plain().equals(target)) {
            return source;
        }
        return source.equals(target) ? target : target.hide();
    }
}
