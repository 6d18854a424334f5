package dev.purlin.kit.value;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in a property tree, written as the engine writes it: {@code a.b[0]["x.y"]}. A step is a key or an index. */
public record PropertyPath(List<Object> steps) {
    public static final PropertyPath ROOT = new PropertyPath(List.of());

    private static final Pattern BARE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern STEP =
            Pattern.compile("\\.?([^.\\[\\]]+)|\\.?\\[(?:(\\d{1,9})|(\\*)|\"((?:\\\\\"|[^\"])*+)\")]");
    public static final String ANY = "*";

    public static PropertyPath parse(String text) {
        var steps = new ArrayList<Object>();
        Matcher step = STEP.matcher(text);
        for (int at = 0; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                throw new IllegalArgumentException("not a property path: " + text);
            }
            if (step.group(2) != null) {
                steps.add(Integer.valueOf(step.group(2)));
            } else if (step.group(4) != null) {
                steps.add(step.group(4).replace("\\\"", "\""));
            } else {
                steps.add(step.group(3) != null ? ANY : step.group(1));
            }
        }
        return new PropertyPath(steps);
    }

    public PropertyPath at(Object step) {
        return then(new PropertyPath(List.of(step)));
    }

    public PropertyPath then(PropertyPath rest) {
        var longer = new ArrayList<>(steps);
        longer.addAll(rest.steps);
        return new PropertyPath(longer);
    }

    /** The top-level property that this path lies in. */
    public String property() {
        return steps.isEmpty() ? "" : steps.get(0).toString();
    }

    /** The path without its first step. */
    public PropertyPath rest() {
        return new PropertyPath(steps.subList(1, steps.size()));
    }

    /** The value here; unknown if the path leads through an unknown. */
    public Value in(Value root) {
        Value value = root;
        for (Object step : steps) {
            value = value.isUnknown() ? value : child(value, step);
        }
        return value;
    }

    /** This path, cut where it enters a secret, because the keys inside a secret are secret too. */
    public PropertyPath visibleIn(Value root) {
        Value value = root;
        for (int i = 0; i < steps.size(); i++) {
            value = child(value, steps.get(i));
            if (value instanceof Value.Hidden) {
                return new PropertyPath(steps.subList(0, i + 1));
            }
        }
        return this;
    }

    /** The target with the source's value at this path, where {@code *} stands for every key or index. */
    public Value copy(Value source, Value target) {
        if (steps.isEmpty()) {
            return source;
        }
        PropertyPath rest = rest();
        Object step = steps.get(0);
        if (target instanceof Value.Arr) {
            var items = new ArrayList<>(target.items());
            for (int i = 0; i < Math.min(items.size(), source.items().size()); i++) {
                if (step.equals(ANY) || step.equals(i)) {
                    items.set(i, rest.copy(source.get(i), items.get(i)));
                }
            }
            return new Value.Arr(items);
        }
        if (!(target instanceof Value.Obj) && !(target.isNull() && source instanceof Value.Obj)) {
            return target;
        }
        var fields = new LinkedHashMap<>(target.fields());
        var keys = new LinkedHashSet<>(source.fields().keySet());
        keys.addAll(fields.keySet());
        for (String key : step.equals(ANY) ? keys : Set.of(step.toString())) {
            fields.put(key, rest.copy(source.get(key), target.get(key)));
        }
        fields.values().removeIf(Value::isNull);
        return new Value.Obj(fields);
    }

    private static Value child(Value value, Object step) {
        return step instanceof Integer index ? value.get(index) : value.get(step.toString());
    }

    @Override
    public String toString() {
        var text = new StringBuilder();
        for (Object step : steps) {
            if (step instanceof Integer) {
                text.append('[').append(step).append(']');
            } else if (BARE.matcher(step.toString()).matches()) {
                text.append(text.isEmpty() ? "" : ".").append(step);
            } else {
                text.append("[\"").append(step.toString().replace("\"", "\\\"")).append("\"]");
            }
        }
        return text.toString();
    }
}
