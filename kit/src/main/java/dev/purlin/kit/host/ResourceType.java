package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Declaration;
import dev.purlin.kit.Fingerprint;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.properties.Intent;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.properties.Observation;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import java.util.stream.Stream;

/** One resource's record and lifecycle, with the steps that reads and writes share. */
record ResourceType<R extends Record>(Class<R> record, Lifecycle<R> lifecycle) {
    Shape shape() {
        return Shape.of(record);
    }

    R bind(Value value) {
        return Records.bind(record, value);
    }

    Ref<R> ref(String id, Value known, Fingerprint fingerprint) {
        return new Ref<>(record, id, known, true, fingerprint);
    }

    Ref<R> ref(State state) {
        Value known =
                Intent.baseline(shape(), state.outputs().plain(), state.inputs().plain(), NULL);
        return ref(state.id(), known, Notes.in(state.outputs()).fingerprint());
    }

    Declaration declaration(String urn, State state) {
        return new Declaration(urn, Secrecy.without(Secrecy.declared(shape().type(), state.inputs())));
    }

    /** A live record as outputs. A property that the server holds as it did after our last write has not changed. */
    Value observe(R live, Value prior, Notes notes) {
        Value value = Records.toValue(live);
        for (Field field : shape().fields()) {
            Value echo = notes.echoes().get(field.name());
            if (!echo.isNull() && Meaning.same(field, echo, value.get(field.name()))) {
                value = value.with(field.name(), prior.get(field.name()));
            }
        }
        return Observation.outputs(shape(), value, prior);
    }

    /** The outputs as they are stored: secrets restored, and with the keys that the bridge needs to take over again. */
    Value stored(String id, Value outputs, Notes notes, Value oldOutputs, Value inputs, Value secretsFrom) {
        Value sparse = Observation.asSparseAs(shape(), outputs, oldOutputs.plain(), inputs.plain());
        Value marked = Secrecy.restore(shape(), sparse, inputs, secretsFrom);
        Notes noted = notes.withSecrets(Stream.concat(notes.secrets().stream(), Secrecy.places(secretsFrom))
                .filter(place -> shape().field(place.property())
                        .filter(field -> !Secrecy.isSecret(field))
                        .isPresent())
                .filter(place ->
                        place.in(marked).isNull() && place.visibleIn(marked).equals(place)));
        return noted.addTo(secretsFrom.isNull() ? marked : stillSecret(marked, secretsFrom, notes))
                .with("id", id.isEmpty() ? NULL : new Value.Str(id))
                .with("__meta", oldOutputs.get("__meta"));
    }

    /** What a read has found, hidden where it repeats an earlier secret or fills the place of one. */
    static Value stillSecret(Value found, Value earlier, Notes notes) {
        return Secrecy.hiding(Secrecy.withCopiesHidden(found, earlier), notes.secrets());
    }
}
