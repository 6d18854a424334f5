package dev.purlin.kit.shape;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import dev.purlin.kit.annotation.Single;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** One property: a record component with what its type and annotations say. */
public record Field(String name, Type type, Role role, Value fallback, boolean exact, RecordComponent component) {
    /** Who gives a property its value. */
    public enum Role {
        REQUIRED,
        OPTIONAL,
        COMPUTED,
        OUTPUT
    }

    static Field of(RecordComponent component) {
        Named named = component.getAnnotation(Named.class);
        Type type = typeOf(component.getGenericType(), component);
        if (component.isAnnotationPresent(Single.class)) {
            type = new Type.Many(type, Type.Order.SINGLE);
        }
        boolean exact = component.isAnnotationPresent(Exact.class)
                || (component.getDeclaringRecord().isAnnotationPresent(Exact.class)
                        && component.getType() == Optional.class
                        && type instanceof Type.Scalar);
        return new Field(
                named == null ? component.getName() : named.value(),
                type,
                roleOf(component, type),
                fallbackOf(component, type),
                exact,
                component);
    }

    public boolean has(Class<? extends Annotation> annotation) {
        return component.isAnnotationPresent(annotation);
    }

    public <A extends Annotation> Optional<A> find(Class<A> annotation) {
        return Optional.ofNullable(component.getAnnotation(annotation));
    }

    /** The format of a property that is one text. */
    public Optional<Format> format() {
        return type instanceof Type.Text text ? text.format() : Optional.empty();
    }

    /** Whether this is a map of {@code Optional}s, whose null entries stand for the empty value and are not left out. */
    public boolean keepsNullEntries() {
        return component.getGenericType() instanceof ParameterizedType map
                && map.getRawType() == Map.class
                && lastArgument(map) instanceof ParameterizedType entry
                && entry.getRawType() == Optional.class;
    }

    public boolean isInput() {
        return role != Role.OUTPUT;
    }

    public boolean isKept() {
        return has(Kept.class) || has(CreateOnly.class);
    }

    public boolean replaces() {
        return has(Replaces.class) || has(CreateOnly.class);
    }

    /** Whether a resource always has this property among its outputs. */
    public boolean isAlwaysPresent() {
        return switch (role) {
            case REQUIRED -> true;
            case COMPUTED -> find(Computed.class).filter(Computed::optional).isEmpty();
            case OUTPUT -> find(Output.class).filter(Output::optional).isEmpty();
            case OPTIONAL ->
                has(AutoName.class)
                        || has(Present.class)
                        || (has(Default.class) && component.getDeclaringRecord().isAnnotationPresent(Present.class));
        };
    }

    /** Whether a function's result always has this property. */
    public boolean isAlwaysReturned() {
        return component.getType() != Optional.class || isAlwaysPresent();
    }

    /** Whether this property, or one inside it, passes the test. */
    public boolean holds(Predicate<Field> test) {
        return test.test(this)
                || (type.innermost() instanceof Type.Block block
                        && block.shape().fields().stream().anyMatch(inner -> inner.holds(test)));
    }

    private static Role roleOf(RecordComponent component, Type type) {
        if (component.isAnnotationPresent(Output.class)) {
            return Role.OUTPUT;
        }
        if (component.isAnnotationPresent(Computed.class)) {
            return Role.COMPUTED;
        }
        boolean optional = component.getType() == Optional.class
                || type instanceof Type.Many
                || type instanceof Type.Dict
                || component.isAnnotationPresent(Default.class)
                || component.isAnnotationPresent(AutoName.class);
        return optional && !component.isAnnotationPresent(Required.class) ? Role.OPTIONAL : Role.REQUIRED;
    }

    private static Value fallbackOf(RecordComponent component, Type type) {
        Default fallback = component.getAnnotation(Default.class);
        if (fallback == null) {
            return NULL;
        }
        return type instanceof Type.Text ? new Value.Str(fallback.value()) : Json.toValue(Json.parse(fallback.value()));
    }

    private static Type typeOf(java.lang.reflect.Type java, RecordComponent component) {
        if (java instanceof ParameterizedType generic) {
            Type inner = typeOf(lastArgument(generic), component);
            if (generic.getRawType() == Optional.class) {
                return inner;
            }
            if (generic.getRawType() == Map.class) {
                return new Type.Dict(inner);
            }
            return new Type.Many(inner, generic.getRawType() == Set.class ? Type.Order.SET : Type.Order.LIST);
        }
        Class<?> plain = (Class<?>) java;
        if (plain.isRecord()) {
            return new Type.Block(Shape.of(plain));
        }
        return switch (plain.getSimpleName()) {
            case "String" ->
                new Type.Text(
                        Optional.ofNullable(component.getAnnotation(As.class)).map(Field::formatOf));
            case "boolean", "Boolean" -> Type.Scalar.BOOLEAN;
            case "int", "Integer", "long", "Long", "BigInteger" -> Type.Scalar.INTEGER;
            case "double", "Double" -> Type.Scalar.NUMBER;
            default -> throw new IllegalArgumentException(component + " has a type that Pulumi lacks");
        };
    }

    static java.lang.reflect.Type lastArgument(ParameterizedType generic) {
        java.lang.reflect.Type[] arguments = generic.getActualTypeArguments();
        return arguments[arguments.length - 1];
    }

    private static Format formatOf(As as) {
        try {
            return as.value().getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(as.value() + " needs a public constructor", e);
        }
    }
}
