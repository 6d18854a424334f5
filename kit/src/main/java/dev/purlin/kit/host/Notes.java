package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.google.common.collect.Maps;
import dev.purlin.kit.Fingerprint;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** What the kit keeps for itself among a resource's outputs. State without it, such as the bridge's, has no notes. */
record Notes(Value values) {
    static final Notes NONE = new Notes(Value.empty());

    private static final String KEY = "__purlin";
    private static final Value YES = new Value.Bool(true);

    static Notes in(Value outputs) {
        return new Notes(outputs.get(KEY).open().or(Value.empty()));
    }

    /** The notes of a resource that is being created. */
    static Notes ofNew() {
        return NONE.with(
                "serial",
                new Value.Str(Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36)));
    }

    /** Tells this state from the one that it replaces, which has the same URN and may have the same ID. */
    String serial() {
        return values.get("serial").text();
    }

    /** Whether the resource was imported, so that its create-only inputs were never seen. */
    boolean imported() {
        return values.get("imported").plain().equals(YES);
    }

    Notes asImported() {
        return with("imported", YES);
    }

    Fingerprint fingerprint() {
        return new Fingerprint(Optional.of(values.get("fingerprint").text()).filter(text -> !text.isEmpty()));
    }

    Notes withFingerprint(Optional<String> fingerprint) {
        return with("fingerprint", Records.toValue(fingerprint));
    }

    /** The provider settings that placed the object. */
    Value place() {
        return values.get("place").plain();
    }

    Notes withPlace(Value place) {
        return with("place", place);
    }

    /** How the server reported each rewritten property after our last write of it. */
    Value echoes() {
        return values.get("echoes").plain();
    }

    Notes withEcho(String property, Value echo) {
        Value echoes = echoes().with(property, echo);
        return with("echoes", echoes.fields().isEmpty() ? NULL : echoes);
    }

    /** The places that held a secret until a read found them empty. */
    List<PropertyPath> secrets() {
        return texts("secrets").stream().map(PropertyPath::parse).toList();
    }

    Notes withSecrets(Stream<PropertyPath> places) {
        return withTexts("secrets", places.map(PropertyPath::toString));
    }

    /** What is left of the last write, if that failed half-way. */
    Optional<Unfinished> unfinished() {
        return values.get("unfinished").plain().equals(YES) ? Optional.of(new Unfinished(values)) : Optional.empty();
    }

    Notes finished() {
        return new Notes(new Value.Obj(Maps.filterKeys(values.fields(), name -> !Unfinished.NAMES.contains(name))));
    }

    Notes with(Unfinished unfinished) {
        var all = new LinkedHashMap<>(finished().values.fields());
        all.putAll(unfinished.values().fields());
        return new Notes(new Value.Obj(all)).with("unfinished", YES);
    }

    /** Adds the notes to outputs whose secrets are already marked. */
    Value addTo(Value outputs) {
        var echoes = new LinkedHashMap<>(echoes().fields());
        echoes.replaceAll((name, echo) -> outputs.get(name).hasSecret() ? echo.hide() : echo);
        Value notes = values.with("echoes", echoes.isEmpty() ? NULL : new Value.Obj(echoes));
        return outputs.with(KEY, notes.fields().isEmpty() ? NULL : notes);
    }

    private List<String> texts(String name) {
        return values.get(name).items().stream().map(Value::text).toList();
    }

    private Notes withTexts(String name, Stream<String> texts) {
        List<String> all = texts.distinct().toList();
        return with(name, all.isEmpty() ? NULL : Records.toValue(all));
    }

    private Notes with(String name, Value value) {
        return new Notes(values.with(name, value));
    }
}
