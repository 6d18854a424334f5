package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Write;
import dev.purlin.kit.annotation.Rewritten;
import dev.purlin.kit.plan.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.value.Value;
import java.util.Optional;
import java.util.function.Predicate;

/** What a create and an update share: following the lifecycle's progress, and turning it into state. */
abstract class Writing<R extends Record> implements Write<R> {
    final Subject<R> subject;
    String id;
    Optional<R> reached = Optional.empty();
    private boolean finished;

    Writing(Subject<R> subject, String id) {
        this.subject = subject;
        this.id = id;
    }

    @Override
    public void reached(R state) {
        reached = Optional.of(state);
    }

    @Override
    public void finished(R state) {
        reached(state);
        finished = true;
    }

    /** The object after the write, as outputs, given what was sent. */
    Value readBack(Value sent) {
        Value known =
                reached.map(state -> subject.observe(state, sent, Notes.NONE)).orElse(sent);
        if (finished) {
            return known;
        }
        R live = subject.lifecycle()
                .read(subject.ref(id, known))
                .orElseThrow(() -> new ProviderException("the server accepted the write but does not show the object;"
                        + " run `pulumi up --refresh` to look for it again"));
        return subject.observe(live, known, Notes.NONE);
    }

    /** Notes how the server rewrote the given properties, so that its form of them is not taken for drift. */
    Notes echoes(Notes before, Value sent, Value live, Predicate<Field> written) {
        Notes notes = before;
        for (Field field : subject.shape().fields()) {
            if (field.has(Rewritten.class) && written.test(field)) {
                Value echo = live.get(field.name()).or(field.type().zero());
                notes = notes.withEcho(field.name(), Meaning.same(field, echo, sent.get(field.name())) ? NULL : echo);
            }
        }
        return notes;
    }

    /** The outputs with the declared form of each rewritten property. */
    static Value asDeclared(Value outputs, Value declared, Notes notes) {
        Value result = outputs;
        for (String property : notes.echoes().fields().keySet()) {
            result = result.with(property, declared.get(property));
        }
        return result;
    }
}
