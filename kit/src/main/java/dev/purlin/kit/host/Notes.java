package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;

/**
 * What the kit keeps for itself among a resource's outputs. State without it, such as the bridge's, has no notes.
 *
 * @param unfinished the last write failed half-way
 * @param imported the resource was imported, so its create-only inputs were never seen
 * @param echoes how the server reported each rewritten property after our last write of it
 */
record Notes(boolean unfinished, boolean imported, Value echoes) {
    static final Notes NONE = new Notes(false, false, NULL);

    private static final String KEY = "__purlin";
    private static final Value YES = new Value.Bool(true);

    static Notes in(Value outputs) {
        Value notes = outputs.get(KEY).plain();
        return new Notes(
                notes.get("unfinished").equals(YES), notes.get("imported").equals(YES), notes.get("echoes"));
    }

    Notes withUnfinished(boolean unfinished) {
        return new Notes(unfinished, imported, echoes);
    }

    Notes withEcho(String property, Value echo) {
        return new Notes(unfinished, imported, echoes.with(property, echo));
    }

    /** Adds the notes to outputs whose secrets are already marked. */
    Value addTo(Value outputs) {
        var hidden = new LinkedHashMap<String, Value>();
        echoes.fields()
                .forEach((name, echo) -> hidden.put(name, outputs.get(name).hasSecret() ? echo.hide() : echo));
        Value notes = Value.empty()
                .with("unfinished", unfinished ? YES : NULL)
                .with("imported", imported ? YES : NULL)
                .with("echoes", hidden.isEmpty() ? NULL : new Value.Obj(hidden));
        return outputs.with(KEY, notes.fields().isEmpty() ? NULL : notes);
    }
}
