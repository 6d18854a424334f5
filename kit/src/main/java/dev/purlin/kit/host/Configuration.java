package dev.purlin.kit.host;

import dev.purlin.kit.Problems;
import dev.purlin.kit.properties.Check;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Signatures;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A provider's settings as the engine passes them: any of them may be JSON in a string. */
public final class Configuration {
    private static final Set<String> ENGINE_KEYS = Set.of("version", "pluginDownloadURL");

    private final Shape shape;

    public Configuration(Class<?> settings) {
        this.shape = Shape.of(settings);
    }

    /** Returns the settings as they were given, with credentials made secret. */
    public Outcome check(Value given) {
        var problems = new Problems(decode(given));
        Value checked = Check.inputs(shape, decode(given), problems);
        Value marked = Secrecy.declared(shape.type(), checked);
        Value stored = given;
        for (String name : given.fields().keySet()) {
            stored = marked.get(name).hasSecret()
                    ? stored.with(name, given.get(name).hide())
                    : stored;
        }
        return new Outcome(stored, problems.found());
    }

    /** The names of the settings that differ. None ever needs a replacement, which would replace every resource. */
    public List<String> diff(Value old, Value now) {
        return Stream.concat(
                        Diff.between(shape, decode(old), decode(now)).stream()
                                .map(change -> change.path().property()),
                        ENGINE_KEYS.stream().filter(key -> !old.get(key).equals(now.get(key))))
                .distinct()
                .toList();
    }

    /** The settings in their proper types, with credentials made secret. */
    Value parse(Value given) {
        var problems = new Problems(decode(given));
        Value checked = Check.inputs(shape, decode(given), problems);
        problems.throwIfAny();
        return Secrecy.declared(shape.type(), checked);
    }

    private Value decode(Value given) {
        var settings = new LinkedHashMap<>(given.fields());
        settings.keySet().removeAll(ENGINE_KEYS);
        for (Field field : shape.fields()) {
            Value value = given.get(field.name());
            if (!(field.type() instanceof Type.Text) && value.open() instanceof Value.Str text) {
                settings.put(field.name(), value.sameSecrecy(fromJson(text)));
            }
        }
        return new Value.Obj(settings);
    }

    private static Value fromJson(Value.Str text) {
        try {
            return Signatures.decode(Json.toValue(Json.parse(text.value())));
        } catch (IllegalArgumentException notJson) {
            // The check then says which type was wanted.
            return text;
        }
    }
}
