package dev.purlin.kit.shape;

import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.value.Value;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The properties of a record, worked out on first use. */
public final class Shape {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    private final Class<?> record;
    private final List<Field> components;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final List<Field> keys;

    private Shape(Class<?> record) {
        this.record = record;
        var components = new ArrayList<Field>();
        for (RecordComponent component : record.getRecordComponents()) {
            Field field = Field.of(component);
            components.add(field);
            if (field.has(Inline.class)) {
                fields.putAll(of(component.getType()).fields);
            } else {
                fields.put(field.name(), field);
            }
        }
        this.components = List.copyOf(components);
        this.keys = fields.values().stream().filter(f -> f.has(Key.class)).toList();
    }

    public static Shape of(Class<?> record) {
        return SHAPES.get(record);
    }

    public Class<?> record() {
        return record;
    }

    /** The properties, with those of inlined records in their place. */
    public Collection<Field> fields() {
        return Collections.unmodifiableCollection(fields.values());
    }

    public Optional<Field> field(String name) {
        return Optional.ofNullable(fields.get(name));
    }

    public List<Field> keys() {
        return keys;
    }

    public Type type() {
        return new Type.Block(this);
    }

    /** An object with the value that the function gives for each property; null ones are left out. */
    public Value build(Function<Field, Value> property) {
        var values = new LinkedHashMap<String, Value>();
        for (Field field : fields.values()) {
            Value value = property.apply(field);
            if (!value.isNull()) {
                values.put(field.name(), value);
            }
        }
        return new Value.Obj(values);
    }

    List<Field> components() {
        return components;
    }
}
