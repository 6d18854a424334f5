package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Create;
import dev.purlin.kit.plan.Intent;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;

/** One create, from the lifecycle's first request to the state that is stored. */
final class Creating<R extends Record> extends Writing<R> implements Create<R> {
    private final Value inputs;
    private final Value declared;
    private final R record;

    Creating(Subject<R> subject, Value inputs) {
        super(subject, "");
        this.inputs = inputs;
        this.declared = Intent.of(subject.shape(), inputs.plain(), NULL, NULL, List.of());
        this.record = subject.bind(declared);
    }

    State run(boolean preview) {
        subject.review(Optional.empty(), declared, inputs);
        if (preview) {
            return state(Intent.foreseen(subject.shape(), declared, inputs), Notes.NONE);
        }
        try {
            id = subject.lifecycle().create(this);
            Value live = readBack(declared);
            Notes notes = echoes(Notes.NONE, declared, live, field -> true);
            return state(asDeclared(live, declared, notes), notes);
        } catch (RuntimeException e) {
            if (id.isEmpty()) {
                throw e;
            }
            Value known = subject.observe(reached.orElse(record), declared, Notes.NONE);
            throw new PartialFailure(state(known, Notes.HALF_MADE), e);
        }
    }

    private State state(Value outputs, Notes notes) {
        return new State(id, subject.stored(id, outputs, notes, NULL, inputs, NULL), inputs);
    }

    @Override
    public R declared() {
        return record;
    }

    @Override
    public R over(R copy) {
        return subject.bind(Intent.of(subject.shape(), inputs.plain(), NULL, Records.toValue(copy), List.of()));
    }

    @Override
    public void exists(String id) {
        this.id = id;
    }
}
