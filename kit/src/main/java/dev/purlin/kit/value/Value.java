package dev.purlin.kit.value;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A property value. Accessors look through secrets and answer {@code NULL} or empty for what is not there. */
public sealed interface Value {
    /** No value, and a value that is not known until the program is deployed. */
    enum Special implements Value {
        NULL,
        UNKNOWN
    }

    record Bool(boolean value) implements Value {}

    record Num(double value) implements Value {}

    record Str(String value) implements Value {}

    record Arr(List<Value> items) implements Value {}

    record Obj(Map<String, Value> fields) implements Value {}

    record Hidden(Value inner) implements Value {
        @Override
        public String toString() {
            return "[secret]";
        }
    }

    static Value empty() {
        return new Obj(Map.of());
    }

    default boolean isNull() {
        return open() == Special.NULL;
    }

    default boolean isUnknown() {
        return open() == Special.UNKNOWN;
    }

    default Value or(Value fallback) {
        return isNull() ? fallback : this;
    }

    /** This value without the secret around it. Secrets further in stay. */
    default Value open() {
        return this instanceof Hidden hidden ? hidden.inner().open() : this;
    }

    /** This value as a secret. */
    default Value hide() {
        return this instanceof Hidden || isNull() ? this : new Hidden(this);
    }

    /** The other value, secret if this one is. */
    default Value sameSecrecy(Value other) {
        return this instanceof Hidden ? other.hide() : other;
    }

    default List<Value> items() {
        return this instanceof Hidden ? open().items() : List.of();
    }

    default Map<String, Value> fields() {
        return this instanceof Hidden ? open().fields() : Map.of();
    }

    default Value get(String key) {
        return fields().getOrDefault(key, Special.NULL);
    }

    default Value get(int index) {
        return index < items().size() ? items().get(index) : Special.NULL;
    }

    /** A copy of this object with one key set, or removed if the value is null. */
    default Value with(String key, Value value) {
        var fields = new LinkedHashMap<>(fields());
        if (value.isNull()) {
            fields.remove(key);
        } else {
            fields.put(key, value);
        }
        return sameSecrecy(new Obj(fields));
    }

    /** A scalar as text, with whole numbers written without a fraction; empty for anything else. */
    default String text() {
        Value value = open();
        if (value instanceof Num num) {
            return Double.isFinite(num.value())
                    ? BigDecimal.valueOf(num.value()).stripTrailingZeros().toPlainString()
                    : String.valueOf(num.value());
        }
        if (value instanceof Bool bool) {
            return String.valueOf(bool.value());
        }
        return value instanceof Str str ? str.value() : "";
    }

    /** This value with no secret at any depth. */
    default Value plain() {
        return hasSecret() ? open().map(Value::plain) : this;
    }

    /** Applies a function to each element or field; a scalar stays as it is. */
    default Value map(UnaryOperator<Value> change) {
        if (this instanceof Arr) {
            return new Arr(items().stream().map(change).toList());
        }
        if (this instanceof Obj) {
            var fields = new LinkedHashMap<String, Value>();
            fields().forEach((key, value) -> fields.put(key, change.apply(value)));
            return new Obj(fields);
        }
        return this instanceof Hidden ? open().map(change).hide() : this;
    }

    default Collection<Value> children() {
        return open() instanceof Arr ? items() : fields().values();
    }

    default boolean hasSecret() {
        return this instanceof Hidden || anyChild(Value::hasSecret);
    }

    default boolean hasUnknown() {
        return isUnknown() || anyChild(Value::hasUnknown);
    }

    private boolean anyChild(Predicate<Value> test) {
        for (Value child : children()) {
            if (test.test(child)) {
                return true;
            }
        }
        return false;
    }
}
