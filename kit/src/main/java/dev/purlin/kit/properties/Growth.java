package dev.purlin.kit.properties;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.List;

/** A live collection, parted into what was declared, changed or not, and what has been added. Of a map, the keys are. */
public record Growth(Value rest, List<Value> added) {
    public static Growth of(Type type, Value declared, Value live) {
        if (!(type instanceof Type.Many many)) {
            return new Growth(
                    new Value.Obj(Maps.filterKeys(live.fields(), declared.fields()::containsKey)),
                    Sets.difference(live.fields().keySet(), declared.fields().keySet()).stream()
                            .<Value>map(Value.Str::new)
                            .toList());
        }
        var known = new Elements(many, declared);
        var rest = new ArrayList<Value>();
        var added = new ArrayList<Value>();
        boolean ordered = many.order() != Type.Order.SET;
        for (Value item : live.items()) {
            Value counterpart = known.counterpart(item, rest.size());
            ((ordered ? fits(many.element(), counterpart, item) : !counterpart.isNull()) ? rest : added).add(item);
        }
        // In a list that has lost an element or its order, a new one cannot be told from an edited one.
        return ordered && rest.size() < declared.items().size()
                ? new Growth(live, List.of())
                : new Growth(new Value.Arr(rest), added);
    }

    /** What the server computes, such as a rule's position, is no difference. */
    private static boolean fits(Type type, Value declared, Value live) {
        return Meaning.same(
                type,
                type instanceof Type.Block block && !declared.isNull()
                        ? Intent.of(block.shape(), declared, declared, live, List.of())
                        : declared,
                live);
    }
}
