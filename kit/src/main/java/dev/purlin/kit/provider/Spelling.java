package dev.purlin.kit.provider;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One token that a resource or function answers to.
 *
 * @param published whether the schema lists it; otherwise it is served, and named as an alias of those listed
 * @param renamed this token's own property names, as dotted paths, each with the last name that the record uses
 */
public record Spelling(String token, boolean published, Map<String, String> renamed) {
    public static Spelling of(String token) {
        return new Spelling(token, true, Map.of());
    }

    /** The properties under the record's names. */
    public Value toRecord(Value properties) {
        Value result = properties;
        for (Map.Entry<String, String> rename : renamed.entrySet()) {
            List<Object> path = PropertyPath.parse(rename.getKey()).steps();
            result = rename(result, path, path.get(path.size() - 1).toString(), rename.getValue());
        }
        return result;
    }

    /** The properties under this token's names. */
    public Value fromRecord(Value properties) {
        Value result = properties;
        for (Map.Entry<String, String> rename : renamed.entrySet()) {
            List<Object> path = PropertyPath.parse(rename.getKey()).steps();
            result = rename(
                    result, path, rename.getValue(), path.get(path.size() - 1).toString());
        }
        return result;
    }

    public PropertyPath toRecord(PropertyPath path) {
        return rename(path, true);
    }

    public PropertyPath fromRecord(PropertyPath path) {
        return rename(path, false);
    }

    private PropertyPath rename(PropertyPath path, boolean toRecord) {
        var steps = new ArrayList<>(path.steps());
        renamed.forEach((own, records) -> {
            List<Object> ownSteps = PropertyPath.parse(own).steps();
            int last = ownSteps.size() - 1;
            if (steps.size() > last
                    && steps.get(last).equals(toRecord ? ownSteps.get(last) : records)
                    && steps.subList(0, last).equals(ownSteps.subList(0, last))) {
                steps.set(last, toRecord ? records : ownSteps.get(last));
            }
        });
        return new PropertyPath(steps);
    }

    private static Value rename(Value value, List<Object> path, String from, String to) {
        if (path.size() == 1) {
            return value.get(from).isNull()
                    ? value
                    : value.with(to, value.get(from)).with(from, NULL);
        }
        String parent = path.get(0).toString();
        return value.get(parent).isNull()
                ? value
                : value.with(parent, rename(value.get(parent), path.subList(1, path.size()), from, to));
    }
}
