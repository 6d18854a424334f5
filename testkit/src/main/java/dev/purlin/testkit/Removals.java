package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.value.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes each optional property out of the program in turn. Each must then be gone from the server. */
final class Removals {
    final FillRules<String> staying = new FillRules<>();
    private final Set<String> done = new HashSet<>();

    /** What went wrong. Places that an earlier call removed are left out. */
    List<String> faults(Trial trial, Places sound) {
        var faults = new LinkedHashMap<String, String>();
        Places inputs = sound;
        // A property that another needs can go once that one has gone.
        for (int before = -1; before < done.size(); ) {
            before = done.size();
            for (Map.Entry<String, Field> place : inputs.declared().entrySet()) {
                String path = place.getKey();
                Places fewer = inputs.edit(path, own -> NULL);
                if (done.contains(path) || !isRemovable(path, place.getValue()) || !inPlace(trial, fewer.value())) {
                    continue;
                }
                Places declared = inputs;
                Optional<String> fault = trial.deploy(fewer.value());
                if (fault.isPresent()) {
                    faults.put(path, fault.get());
                    trial.deploy(inputs.value());
                    continue;
                }
                faults.remove(path);
                if (stays(trial, declared, path, place.getValue())) {
                    faults.put(path, "it stays on the server");
                }
                done.add(path);
                inputs = fewer;
            }
        }
        return faults.entrySet().stream()
                .map(fault -> "without " + fault.getKey() + ": " + fault.getValue())
                .toList();
    }

    private boolean isRemovable(String path, Field field) {
        return field.role() != Field.Role.REQUIRED
                && !(field.replaces() || field.has(AutoName.class) || field.has(Key.class) || staying.has(path));
    }

    /** A removal that the preview refuses, or shows as a replacement, misleads nobody. */
    private static boolean inPlace(Trial trial, Value inputs) {
        return trial.passesPreview(inputs) && !trial.resource().preview(inputs).replaces();
    }

    private static boolean stays(Trial trial, Places declared, String path, Field field) {
        List<Value> live =
                new Places(declared.type(), trial.resource().state().outputs().plain()).at(path);
        return declared.at(path).stream()
                .filter(value -> !Meaning.isUnset(field, value))
                .anyMatch(value -> live.stream().anyMatch(own -> Meaning.same(field, own, value)));
    }
}
