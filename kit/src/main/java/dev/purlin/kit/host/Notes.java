package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the kit keeps for itself among a resource's outputs. State without it, such as the bridge's, has no notes.
 *
 * @param unfinished the last write failed half-way
 * @param changing the properties that it was changing; none stands for all, as after a create
 * @param imported the resource was imported, so its create-only inputs were never seen
 * @param echoes how the server reported each rewritten property after our last write of it
 */
record Notes(boolean unfinished, List<String> changing, boolean imported, Value echoes) {
    static final Notes NONE = new Notes(false, List.of(), false, NULL);
    static final Notes HALF_MADE = new Notes(true, List.of(), false, NULL);
    static final Notes IMPORTED = new Notes(false, List.of(), true, NULL);

    private static final String KEY = "__purlin";
    private static final Value YES = new Value.Bool(true);

    static Notes in(Value outputs) {
        Value notes = outputs.get(KEY).plain();
        return new Notes(
                notes.get("unfinished").equals(YES),
                notes.get("changing").items().stream().map(Value::text).toList(),
                notes.get("imported").equals(YES),
                notes.get("echoes"));
    }

    /** The provider settings that placed the object, which {@link Places} keeps beside the other notes. */
    static Value place(Value outputs) {
        return outputs.get(KEY).plain().get("place");
    }

    static Value withPlace(Value outputs, Value place) {
        return outputs.with(KEY, outputs.get(KEY).with("place", place));
    }

    boolean leftUnfinished(String property) {
        return unfinished && (changing.isEmpty() || changing.contains(property));
    }

    Notes finished() {
        return new Notes(false, List.of(), imported, echoes);
    }

    /** The notes after an update of these properties failed half-way. What earlier failures left stays unfinished. */
    Notes failedChanging(Stream<String> properties) {
        return unfinished && changing.isEmpty()
                ? this
                : new Notes(
                        true,
                        Stream.concat(changing.stream(), properties).distinct().toList(),
                        imported,
                        echoes);
    }

    Notes withEcho(String property, Value echo) {
        return new Notes(unfinished, changing, imported, echoes.with(property, echo));
    }

    /** Adds the notes to outputs whose secrets are already marked. */
    Value addTo(Value outputs) {
        var hidden = new LinkedHashMap<String, Value>();
        echoes.fields()
                .forEach((name, echo) -> hidden.put(name, outputs.get(name).hasSecret() ? echo.hide() : echo));
        Value notes = Value.empty()
                .with("unfinished", unfinished ? YES : NULL)
                .with("changing", changing.isEmpty() ? NULL : Records.toValue(changing))
                .with("imported", imported ? YES : NULL)
                .with("echoes", hidden.isEmpty() ? NULL : new Value.Obj(hidden));
        return outputs.with(KEY, notes.fields().isEmpty() ? NULL : notes);
    }
}
