package dev.purlin.kit.shape;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Single;
import dev.purlin.kit.value.Value;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns values into records and back. Binding never fails: judging input is the check's job. */
public final class Records {
    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            Class<?>[] parameters = Arrays.stream(type.getRecordComponents())
                    .map(component -> component.getType())
                    .toArray(Class<?>[]::new);
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(parameters);
                constructor.setAccessible(true);
                return constructor;
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private Records() {}

    /** Missing properties take their default or the empty value; an unknown binds as present and empty. */
    public static <R> R bind(Class<R> type, Value value) {
        List<Field> components = Shape.of(type).components();
        Object[] arguments = new Object[components.size()];
        for (int i = 0; i < arguments.length; i++) {
            Field field = components.get(i);
            Value own =
                    field.has(Inline.class) ? value : value.get(field.name()).or(field.fallback());
            arguments[i] = toJava(field.component().getGenericType(), field.has(Single.class) ? own.get(0) : own);
        }
        try {
            return type.cast(CONSTRUCTORS.get(type).newInstance(arguments));
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The value of a record, an {@code Optional}, a collection or a scalar. */
    public static Value toValue(Object java) {
        if (java instanceof String text) {
            return new Value.Str(text);
        }
        if (java instanceof Boolean bool) {
            return new Value.Bool(bool);
        }
        if (java instanceof Number number) {
            return new Value.Num(number.doubleValue());
        }
        if (java instanceof Optional<?> optional) {
            return optional.map(Records::toValue).orElse(NULL);
        }
        if (java instanceof Collection<?> items) {
            return new Value.Arr(items.stream().map(Records::toValue).toList());
        }
        var fields = new LinkedHashMap<String, Value>();
        if (java instanceof Map<?, ?> map) {
            map.forEach((key, value) -> fields.put(key.toString(), toValue(value)));
            return new Value.Obj(fields);
        }
        for (Field field : Shape.of(java.getClass()).components()) {
            Value value = toValue(read(field.component().getAccessor(), java));
            if (field.has(Inline.class)) {
                fields.putAll(value.fields());
            } else if (!value.isNull()) {
                fields.put(field.name(), field.has(Single.class) ? new Value.Arr(List.of(value)) : value);
            }
        }
        return new Value.Obj(fields);
    }

    /** A copy of the record with one property changed. */
    @SuppressWarnings("unchecked") // A record class is final, so it is exactly R.
    public static <R extends Record> R with(R record, String property, Object value) {
        Field field = Shape.of(record.getClass()).field(property).orElseThrow();
        Value given = toValue(value);
        Value listed = field.has(Single.class) && !given.isNull() ? new Value.Arr(List.of(given)) : given;
        return (R) bind(record.getClass(), toValue(record).with(property, listed));
    }

    /** A record of another type with the properties of the same names. */
    public static <T> T convert(Object record, Class<T> type) {
        return bind(type, toValue(record));
    }

    private static Object read(Method accessor, Object record) {
        try {
            accessor.setAccessible(true);
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object toJava(java.lang.reflect.Type java, Value value) {
        if (java instanceof ParameterizedType generic) {
            java.lang.reflect.Type inner = Field.lastArgument(generic);
            if (generic.getRawType() == Optional.class) {
                return value.isNull() ? Optional.empty() : Optional.of(toJava(inner, value));
            }
            if (generic.getRawType() == Map.class) {
                var map = new LinkedHashMap<String, Object>();
                value.fields().forEach((key, entry) -> map.put(key, toJava(inner, entry)));
                return Collections.unmodifiableMap(map);
            }
            List<Object> items =
                    value.items().stream().map(item -> toJava(inner, item)).toList();
            return generic.getRawType() == Set.class ? Collections.unmodifiableSet(new LinkedHashSet<>(items)) : items;
        }
        Class<?> plain = (Class<?>) java;
        if (plain == String.class) {
            return value.text();
        }
        if (plain.isRecord()) {
            return bind(plain, value);
        }
        return switch (plain.getSimpleName()) {
            case "boolean", "Boolean" ->
                value.text().equals("true") || value.text().equals("1");
            case "int", "Integer" -> (int) number(value);
            case "long", "Long" -> (long) number(value);
            case "BigInteger" -> new BigDecimal(number(value)).toBigInteger();
            default -> number(value);
        };
    }

    private static double number(Value value) {
        try {
            double number = value.open() instanceof Value.Num num ? num.value() : Double.parseDouble(value.text());
            return Double.isFinite(number) ? number : 0;
        } catch (NumberFormatException e) {
            return 0;
        }
    }
}
