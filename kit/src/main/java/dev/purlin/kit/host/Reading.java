package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Ref;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.properties.Intent;
import dev.purlin.kit.properties.Observation;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;

/** One refresh, import or {@code get}. */
record Reading<R extends Record>(ResourceType<R> type, State old) {
    /** Empty if the object is gone. */
    Optional<State> run() {
        Optional<Value> recalled =
                isRecorded() ? Optional.empty() : type.lifecycle().recall(old.id());
        if (recalled.isPresent()) {
            return new Reading<>(type, asRecorded(recalled.get())).run();
        }
        Ref<R> stored = type.ref(old);
        Ref<R> ref =
                isRecorded() ? stored : type.lifecycle().locate(Ref.of(type.record(), old.id(), stored.properties()));
        return type.lifecycle().read(ref).map(live -> state(ref, live));
    }

    /** It counts as imported, since its secret inputs were not kept. */
    private State asRecorded(Value inputs) {
        String id =
                type.lifecycle().locate(Ref.of(type.record(), old.id(), inputs)).id();
        Value outputs = Intent.of(type.shape(), inputs, NULL, NULL, List.of()).with("id", new Value.Str(id));
        return new State(id, Notes.NONE.asImported().addTo(outputs), inputs);
    }

    private boolean isRecorded() {
        return !old.outputs().get("id").isNull()
                || !(old.outputs().fields().isEmpty() || old.outputs().equals(old.inputs()));
    }

    private State state(Ref<R> ref, R live) {
        Shape shape = type.shape();
        Notes notes = notes().withFingerprint(ref.fingerprint().latest());
        Value outputs = type.observe(live, ref.properties(), notes);
        Value inputs = Observation.inputs(shape, outputs, old.inputs().plain(), !isRecorded());
        if (!isRecorded() && outputs.get("name").equals(new Value.Str(""))) {
            // Pulumi's generator would put a reference to it in place of each empty string, and fail on a secret one.
            outputs = outputs.with("name", NULL);
        }
        return new State(
                ref.id(),
                type.stored(ref.id(), outputs, notes, isRecorded() ? old.outputs() : NULL, old.inputs(), old.outputs()),
                ResourceType.stillSecret(Secrecy.restore(shape, inputs, old.inputs()), old.inputs(), notes));
    }

    private Notes notes() {
        if (isRecorded()) {
            return Notes.in(old.outputs());
        }
        boolean unseenInputs =
                type.shape().fields().stream().anyMatch(field -> field.holds(inner -> inner.has(CreateOnly.class)));
        return unseenInputs ? Notes.NONE.asImported() : Notes.NONE;
    }
}
