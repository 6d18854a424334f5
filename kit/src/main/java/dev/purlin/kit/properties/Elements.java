package dev.purlin.kit.properties;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds, in one array, the counterpart of an element of another: by identity in a set, otherwise by position. */
final class Elements {
    /** Rebuilds one element, given its counterparts in two other containers. */
    interface Rebuild {
        Value apply(Type type, Value element, Value first, Value second);
    }

    private final Type.Many type;
    private final Value array;
    private final boolean byIdentity;
    private final Map<Object, Integer> positions = new HashMap<>();

    Elements(Type.Many type, Value array) {
        this(type, array, type.order() == Type.Order.SET);
    }

    private Elements(Type.Many type, Value array, boolean byIdentity) {
        this.byIdentity = byIdentity;
        this.type = type;
        this.array = array;
        for (int i = 0; byIdentity && i < array.items().size(); i++) {
            positions.putIfAbsent(Meaning.identity(type.element(), array.get(i)), i);
        }
    }

    /** The counterpart's position, or the array's length if there is none. */
    int indexOf(Value element, int position) {
        int size = array.items().size();
        return byIdentity
                ? positions.getOrDefault(Meaning.identity(type.element(), element), size)
                : Math.min(position, size);
    }

    Value counterpart(Value element, int position) {
        return array.items().isEmpty() ? NULL : array.get(indexOf(element, position));
    }

    /** Rebuilds each element of an array or entry of a map. Anything else is returned as it is. */
    static Value rebuild(Type type, Value value, Value first, Value second, Rebuild rebuild) {
        if (type instanceof Type.Many many && value.open() instanceof Value.Arr) {
            // An element with a key keeps what is known of it when it changes its place in a list.
            boolean byIdentity = many.order() == Type.Order.SET
                    || (many.order() == Type.Order.LIST
                            && many.element() instanceof Type.Block block
                            && !block.shape().keys().isEmpty());
            var inFirst = new Elements(many, first, byIdentity);
            var inSecond = new Elements(many, second, byIdentity);
            var items = new ArrayList<Value>();
            for (Value item : value.items()) {
                int i = items.size();
                items.add(rebuild.apply(
                        many.element(), item, inFirst.counterpart(item, i), inSecond.counterpart(item, i)));
            }
            return value.sameSecrecy(new Value.Arr(items));
        }
        if (type instanceof Type.Dict dict && value.open() instanceof Value.Obj) {
            var entries = new LinkedHashMap<String, Value>();
            value.fields()
                    .forEach((key, entry) ->
                            entries.put(key, rebuild.apply(dict.element(), entry, first.get(key), second.get(key))));
            return value.sameSecrecy(new Value.Obj(entries));
        }
        return value;
    }
}
