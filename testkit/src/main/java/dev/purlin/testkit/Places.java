package dev.purlin.testkit;

import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The properties inside a value, by their paths without indexes. One path stands for that place in every element. */
record Places(Type type, Value value) {
    /** The inputs that are set, each after those inside it. */
    Map<String, Field> declared() {
        var found = new LinkedHashMap<String, Field>();
        collect(type, value, "", found);
        return found;
    }

    List<Value> at(String path) {
        var found = new ArrayList<Value>();
        edit(path, own -> {
            found.add(own);
            return own;
        });
        return found;
    }

    /** Changes the place wherever it is set. */
    Places edit(String path, UnaryOperator<Value> change) {
        return new Places(type, edit(type, value, "", path, change));
    }

    private static void collect(Type type, Value value, String parent, Map<String, Field> found) {
        if (type instanceof Type.Block block) {
            for (Field field : block.shape().fields()) {
                if (field.isInput()
                        && !field.has(Unlisted.class)
                        && !value.get(field.name()).isNull()) {
                    String path = FillRules.join(parent, field.name());
                    collect(field.type(), value.get(field.name()), path, found);
                    found.remove(path);
                    found.put(path, field);
                }
            }
        } else if (type.innermost() instanceof Type.Block) {
            value.children().forEach(element -> collect(FillInputs.elementOf(type), element, parent, found));
        }
    }

    private static Value edit(Type type, Value value, String here, String path, UnaryOperator<Value> change) {
        if (value.isNull() || !(here.isEmpty() || (path + ".").startsWith(here + "."))) {
            return value;
        }
        if (here.equals(path)) {
            return change.apply(value);
        }
        if (type instanceof Type.Block block) {
            return block.shape()
                    .build(field -> edit(
                            field.type(), value.get(field.name()), FillRules.join(here, field.name()), path, change));
        }
        return value.map(element -> edit(FillInputs.elementOf(type), element, here, path, change));
    }
}
