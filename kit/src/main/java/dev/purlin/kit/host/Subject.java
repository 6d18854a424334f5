package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import dev.purlin.kit.plan.Meaning;
import dev.purlin.kit.plan.Observation;
import dev.purlin.kit.plan.Secrecy;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import java.util.Optional;

/** One resource's record and lifecycle, with the steps that reads and writes share. */
record Subject<R extends Record>(Class<R> record, Lifecycle<R> lifecycle) {
    Shape shape() {
        return Shape.of(record);
    }

    R bind(Value value) {
        return Records.bind(record, value);
    }

    Ref<R> ref(String id, Value known) {
        return new Ref<>(record, id, known, true);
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
        return notes.addTo(Secrecy.restore(shape(), sparse, inputs, secretsFrom))
                .with("id", id.isEmpty() ? NULL : new Value.Str(id))
                .with("__meta", oldOutputs.get("__meta"));
    }

    void review(Optional<R> recorded, Value declared, Value inputs) {
        // The declared value may have been filled in from the state, but only the inputs know what is secret.
        var problems = new Problems(Secrecy.restore(shape(), declared, inputs));
        lifecycle.review(recorded, bind(declared), problems);
        problems.throwIfAny();
    }
}
