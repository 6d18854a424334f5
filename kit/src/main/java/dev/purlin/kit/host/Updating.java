package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.plan.Intent;
import dev.purlin.kit.plan.Merge;
import dev.purlin.kit.plan.Observation;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One update, with the three-way rule. */
final class Updating<R extends Record> extends Writing<R> implements Update<R> {
    private final Comparison comparison;
    private final boolean changed;
    private final boolean overwrite;
    private final Value declared;
    private Value sent;
    private Set<String> keptEdits = Set.of();

    Updating(Subject<R> subject, Comparison comparison, boolean overwrite) {
        super(subject, comparison.old.id());
        this.changed = !comparison.changes().isEmpty();
        this.comparison = changed ? widened(subject, comparison) : comparison;
        this.overwrite = overwrite;
        this.declared = this.comparison.declared;
        this.sent = declared;
    }

    private static <R extends Record> Comparison widened(Subject<R> subject, Comparison comparison) {
        R recorded = subject.bind(comparison.recorded);
        R wider = subject.lifecycle().widen(recorded, subject.bind(comparison.declared));
        if (wider.equals(recorded)) {
            return comparison;
        }
        Value before = Records.toValue(recorded);
        Value outputs = comparison.old.outputs();
        for (Map.Entry<String, Value> property : Records.toValue(wider).fields().entrySet()) {
            if (!property.getValue().equals(before.get(property.getKey()))) {
                outputs = outputs.with(property.getKey(), property.getValue());
            }
        }
        return comparison.from(outputs);
    }

    State run(boolean preview) {
        if (!resumes() && !changed) {
            return state(comparison.recorded, comparison.notes);
        }
        subject.review(Optional.of(recorded()), declared, comparison.inputs);
        if (preview) {
            return state(Intent.foreseen(subject.shape(), declared, comparison.inputs), Notes.NONE);
        }
        try {
            subject.lifecycle().update(this);
        } catch (RuntimeException e) {
            throw reached.isEmpty() ? e : partial(e);
        }
        try {
            Value live = readBack(sent);
            Notes notes = echoes(comparison.notes, sent, live, field -> !keptEdits.contains(field.name()));
            return state(asDeclared(withoutKeptEdits(live), declared, notes), notes.finished());
        } catch (RuntimeException e) {
            throw partial(e);
        }
    }

    /** An outside edit gets into the state by a refresh alone. Otherwise the next update would undo it unasked. */
    private Value withoutKeptEdits(Value live) {
        if (keptEdits.isEmpty()) {
            return live;
        }
        Value merged =
                new Merge(subject.shape(), sent, live, comparison.declaredOver(live), property -> false).result();
        return Observation.outputs(subject.shape(), merged, declared);
    }

    private PartialFailure partial(RuntimeException cause) {
        Value known = subject.observe(reached.orElseGet(this::declared), declared, Notes.NONE);
        Stream<String> changing =
                comparison.changes().stream().map(change -> change.path().property());
        return new PartialFailure(state(known, comparison.notes.failedChanging(changing)), cause);
    }

    private State state(Value outputs, Notes notes) {
        // What a failed update did not reach still holds its old secrets.
        Value old = comparison.old.outputs();
        Value stored = subject.stored(id, outputs, notes, old, comparison.inputs, notes.unfinished() ? old : NULL);
        return new State(id, stored, comparison.inputs);
    }

    @Override
    public Ref<R> ref() {
        // Credentials and timeouts are among the kept properties, and the new ones apply.
        return subject.ref(
                id,
                subject.shape().build(field -> (field.isKept() ? declared : comparison.recorded).get(field.name())));
    }

    @Override
    public R recorded() {
        return subject.bind(comparison.recorded);
    }

    @Override
    public R declared() {
        return subject.bind(declared);
    }

    @Override
    public R given() {
        return subject.bind(comparison.inputs);
    }

    @Override
    public R onto(R record) {
        Value live = subject.observe(record, comparison.recorded, comparison.notes);
        var merge = new Merge(
                subject.shape(),
                comparison.recorded,
                live,
                comparison.declaredOver(live),
                comparison.notes::leftUnfinished);
        overwrites(labels(merge.overwritten()));
        if (!merge.resumed().isEmpty()) {
            Operation.warn("finishing the write that failed sets " + Words.some(labels(merge.resumed()))
                    + " as declared, over any outside change since then");
        }
        leavesAlone(labels(merge.leftAlone()));
        keptEdits =
                merge.leftAlone().stream().map(edit -> edit.path().property()).collect(Collectors.toSet());
        sent = merge.result();
        return subject.bind(sent);
    }

    private List<String> labels(List<Merge.Edit> edits) {
        return edits.stream()
                .map(edit -> {
                    PropertyPath visible = edit.path().visibleIn(comparison.inputs);
                    return visible.equals(edit.path()) ? edit.label() : visible.toString();
                })
                .distinct()
                .toList();
    }

    @Override
    public R merged() {
        return onto(subject.lifecycle().read(ref()).orElseThrow(this::gone));
    }

    @Override
    public boolean resumes() {
        return comparison.notes.unfinished();
    }

    @Override
    public void overwrites(Collection<String> edits) {
        if (edits.isEmpty()) {
            return;
        }
        if (!overwrite) {
            throw new ProviderException(
                    Words.some(edits) + " changed outside Pulumi, and this update would overwrite"
                            + " that. Run `pulumi up --refresh` to see the change and accept it, or set onConflict to overwrite");
        }
        Operation.warn("overwriting an outside change to " + Words.some(edits));
    }

    @Override
    public void leavesAlone(Collection<String> edits) {
        if (!edits.isEmpty()) {
            Operation.warn(Words.some(edits) + " changed outside Pulumi and is left as it is;"
                    + " `pulumi up --refresh` restores what the program declares");
        }
    }

    @Override
    public ProviderException gone() {
        return new ProviderException("it was deleted outside Pulumi; run `pulumi up --refresh` to create it again");
    }
}
