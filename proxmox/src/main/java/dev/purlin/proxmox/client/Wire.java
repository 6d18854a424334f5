package dev.purlin.proxmox.client;

import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A property with what its {@link Param} says, or would say by default. */
record Wire(Field field, Optional<Param> param) {
    static List<Wire> of(Shape shape) {
        return shape.fields().stream()
                .map(field -> new Wire(field, field.find(Param.class)))
                .filter(wire -> wire.param.isPresent() ? !wire.name().equals(Param.BY_HAND) : !wire.field.isKept())
                .toList();
    }

    static String bareKey(Shape shape) {
        return of(shape).stream()
                .filter(wire -> wire.is(Param::bare))
                .map(Wire::name)
                .findFirst()
                .orElse("");
    }

    String name() {
        return text(Param::value)
                .orElseGet(() -> field.name().replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT));
    }

    String replyName() {
        return text(Param::reply).orElseGet(this::name);
    }

    Optional<String> text(Function<Param, String> element) {
        return param.map(element).filter(text -> !text.isEmpty());
    }

    boolean is(Predicate<Param> element) {
        return param.filter(element).isPresent();
    }

    /** The block whose properties are parameters of the enclosing record. */
    Optional<Shape> flattened() {
        return name().equals(Param.FLAT) && field.type() instanceof Type.Block block
                ? Optional.of(block.shape())
                : Optional.empty();
    }

    Optional<Param.Conversion> conversion() {
        return param.map(Param::via)
                .filter(type -> type != Param.Conversion.class)
                .map(type -> {
                    try {
                        return type.getConstructor().newInstance();
                    } catch (ReflectiveOperationException e) {
                        throw new IllegalArgumentException(type + " needs a public constructor", e);
                    }
                });
    }
}
