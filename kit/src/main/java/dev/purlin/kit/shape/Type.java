package dev.purlin.kit.shape;

import dev.purlin.kit.format.Format;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;

/** The type of a property or of an element. */
public sealed interface Type {
    enum Scalar implements Type {
        BOOLEAN,
        INTEGER,
        NUMBER
    }

    record Text(Optional<Format> format) implements Type {}

    /** An array. */
    record Many(Type element, Order order) implements Type {}

    /** A map with keys of the user's choice. */
    record Dict(Type element) implements Type {}

    /** An object with fixed properties. */
    record Block(Shape shape) implements Type {}

    /** What the position of an array's element means. */
    enum Order {
        LIST,
        SET,
        SINGLE
    }

    /** The empty value of this type. */
    default Value zero() {
        if (this instanceof Scalar) {
            return this == Scalar.BOOLEAN ? new Value.Bool(false) : new Value.Num(0);
        }
        if (this instanceof Many) {
            return new Value.Arr(List.of());
        }
        return this instanceof Text ? new Value.Str("") : Value.empty();
    }

    /** The type that is left inside any arrays and maps. */
    default Type innermost() {
        if (this instanceof Many many) {
            return many.element().innermost();
        }
        return this instanceof Dict dict ? dict.element().innermost() : this;
    }
}
