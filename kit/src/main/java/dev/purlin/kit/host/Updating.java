package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Declaration;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Reference;
import dev.purlin.kit.Turn;
import dev.purlin.kit.Update;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.properties.Intent;
import dev.purlin.kit.properties.Merge;
import dev.purlin.kit.properties.Observation;
import dev.purlin.kit.properties.Sides;
import dev.purlin.kit.properties.Sides.Verdict;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One update, with the three-way rule. */
final class Updating<R extends Record> extends Writing<R> implements Update<R> {
    private final Comparison comparison;
    private final boolean changed;
    private final OutsideEdits outside;
    private final Value declared;
    private Value sent;
    private Set<String> keptEdits = Set.of();

    /** The last merge, whose live side is the object as it was before the write. */
    private Optional<Sides<Value>> merged = Optional.empty();

    Updating(ResourceType<R> type, Call call, Comparison comparison) {
        super(type, call, comparison.old.id(), comparison.notes);
        this.changed = !comparison.changes().isEmpty();
        this.comparison = changed ? widened(type, comparison) : comparison;
        this.outside = new OutsideEdits(call.run().overwrites(), call.preview());
        this.declared = this.comparison.declared;
        this.sent = declared;
    }

    private static <R extends Record> Comparison widened(ResourceType<R> type, Comparison comparison) {
        R recorded = type.bind(comparison.recorded);
        R wider = type.lifecycle().widen(recorded, type.bind(comparison.declared));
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

    State run() {
        if (!resumes() && !changed) {
            return state(comparison.recorded, notes);
        }
        review(Optional.of(recorded()), declared, comparison.inputs);
        if (call.preview()) {
            report(foresee(), List.of(), Optional.of(ref()));
            return state(Intent.foreseen(type.shape(), declared, comparison.inputs), notes.finished());
        }
        try {
            carryOut();
        } catch (RuntimeException e) {
            throw execution.hasBegun() ? afterFailure(e) : e;
        }
        try {
            Value live = readBack(sent);
            Notes noted = echoes(noted(), sent, live, field -> !keptEdits.contains(field.name()));
            return state(asDeclared(withoutKeptEdits(live), declared, noted), noted.finished());
        } catch (RuntimeException e) {
            throw unseen(known(declared), e);
        }
    }

    /** An earlier resource of the run may yet give the access that a look lacks, so its failure only warns. */
    private Optional<Plan> foresee() {
        try {
            return Optional.of(announced());
        } catch (RequestFailure | OutsideEdits.Conflict e) {
            problems().throwIfAny();
            Operation.warn("the preview cannot tell what this update will do: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** What the resource named before is no business of this update, and neither is a write for what is never sent. */
    @Override
    List<Need> standingNeeds() {
        if (changing().stream()
                .allMatch(name -> type.shape().field(name).filter(Field::isKept).isPresent())) {
            return List.of();
        }
        Set<Address> named = needsTo(Act.UPDATE, recorded()).stream()
                .flatMap(Updating::named)
                .collect(Collectors.toSet());
        return needsTo(Act.UPDATE, declared()).stream()
                .filter(need -> named(need).noneMatch(named::contains))
                .toList();
    }

    private static Stream<Address> named(Need need) {
        return need instanceof Reference reference ? Stream.of(reference.address()) : Stream.empty();
    }

    @Override
    Plan plan() {
        return type.lifecycle().planUpdate(this);
    }

    /** An outside edit gets into the state by a refresh alone. Otherwise the next update would undo it unasked. */
    private Value withoutKeptEdits(Value live) {
        if (keptEdits.isEmpty()) {
            return live;
        }
        return Observation.outputs(
                type.shape(), Merge.carry(type.shape(), sent, comparison.declaredOver(live), live), declared);
    }

    /** Servers apply some writes and then refuse them, so the object is read again, and the state follows it. */
    private RuntimeException afterFailure(RuntimeException cause) {
        boolean wrote = reached.isPresent() || execution.hasAdvanced();
        if (!wrote && merged.isEmpty() && cause instanceof OutsideEdits.Conflict) {
            return cause;
        }
        Value known = known(comparison.recorded);
        Optional<Value> live = readAfterFailure(known, merged.isPresent());
        if (live.isEmpty()) {
            return wrote || merged.isPresent() || RequestFailure.isUncertain(cause) ? unseen(known, cause) : cause;
        }
        Value held = withoutOutsideEdits(live.get());
        boolean settled = !RequestFailure.isUncertain(cause);
        if (settled
                && !wrote
                && Diff.between(type.shape(), comparison.recorded, held).stream()
                        .noneMatch(this::isAsked)) {
            return cause;
        }
        return new PartialFailure(state(held, noted().with(unfinished(settled || observed))), cause);
    }

    private boolean isAsked(Diff.Change change) {
        return changing().contains(change.path().property());
    }

    /** The object after a failed write, without the outside edits that it had before. */
    private Value withoutOutsideEdits(Value after) {
        Shape shape = type.shape();
        List<String> changing = changing();
        Value own = merged.map(sides ->
                        Merge.carry(shape, sides.live(), after, Merge.withoutEdits(shape, sides, this::isGuessed)))
                .orElseGet(() -> shape.build(
                        field -> (changing.contains(field.name()) ? after : comparison.recorded).get(field.name())));
        return shape.build(field -> (field.isInput() && !field.isKept() ? own : after).get(field.name()));
    }

    /** The write may have changed the fingerprint too, so the next read takes the one that it finds. */
    private PartialFailure unseen(Value known, RuntimeException cause) {
        return new PartialFailure(
                state(
                        known,
                        (merged.isPresent() ? notes.withFingerprint(Optional.empty()) : notes).with(unfinished(false))),
                cause);
    }

    /** Nothing is kept of the attempt where the lifecycle knows exactly how far it got, as it does with many keys. */
    private Unfinished unfinished(boolean seen) {
        List<String> reported = changing().stream()
                .filter(name -> type.shape().field(name).filter(Field::isKept).isEmpty())
                .toList();
        return observed
                ? Unfinished.SEEN
                : notes.unfinished().orElse(Unfinished.SEEN).after(comparison, reported, seen);
    }

    private boolean isGuessed(String property) {
        return notes.unfinished()
                .filter(failed ->
                        type.shape().field(property).filter(failed::isGuessed).isPresent())
                .isPresent();
    }

    private List<String> changing() {
        return comparison.changes().stream()
                .map(change -> change.path().property())
                .distinct()
                .toList();
    }

    private State state(Value outputs, Notes noted) {
        // What a failed update did not reach still holds its old secrets.
        Value old = comparison.old.outputs();
        Value stored = type.stored(
                id, outputs, noted, old, comparison.inputs, noted.unfinished().isPresent() ? old : NULL);
        return new State(id, stored, comparison.inputs);
    }

    @Override
    public Ref<R> ref() {
        // Credentials and timeouts are among the kept properties, and the new ones apply.
        return type.ref(
                id,
                type.shape().build(field -> (field.isKept() ? declared : comparison.recorded).get(field.name())),
                fingerprint);
    }

    @Override
    public R recorded() {
        return type.bind(comparison.recorded);
    }

    @Override
    public R declared() {
        return type.bind(declared);
    }

    @Override
    public R given() {
        return type.bind(comparison.inputs);
    }

    @Override
    public R onto(R live) {
        Merge merge = Merge.of(type.shape(), sides(live), this::isGuessed);
        outside.settle(verdict -> labels(merge.edits(verdict)));
        keptEdits = merge.edits(Verdict.LEFT_ALONE).stream()
                .map(edit -> edit.path().property())
                .collect(Collectors.toSet());
        sent = merge.result();
        return type.bind(sent);
    }

    @Override
    public <V> Map<String, V> onto(R live, Function<R, Map<String, V>> parts, UnaryOperator<String> label) {
        Sides<Map<String, V>> sides = sides(live).map(type::bind).map(parts);
        boolean guessed = notes.unfinished().filter(Unfinished::isGuess).isPresent();
        var result = new LinkedHashMap<String, V>();
        ListMultimap<Verdict, String> places = ArrayListMultimap.create();
        for (String key : Sets.union(sides.declared().keySet(), sides.live().keySet())) {
            Sides<Optional<V>> own = sides.map(side -> Optional.ofNullable(side.get(key)));
            Verdict verdict = own.judge(Optional::equals, Optional::isEmpty, guessed);
            (verdict == Verdict.LEFT_ALONE ? own.live() : own.declared()).ifPresent(part -> result.put(key, part));
            places.put(verdict, key);
        }
        // What is not known yet may turn out to be what the server has.
        outside.settle(verdict -> declared.hasUnknown()
                ? List.of()
                : places.get(verdict).stream().map(label).toList());
        return result;
    }

    private Sides<Value> sides(R record) {
        Value live = type.observe(record, comparison.recorded, notes);
        List<Value> earlier = notes.unfinished()
                .filter(failed -> !failed.isSeen())
                .map(failed -> failed.states(type.shape(), comparison.recorded, live))
                .orElse(List.of());
        var sides = new Sides<>(comparison.recorded, live, comparison.declaredOver(live), declared, earlier);
        merged = Optional.of(sides);
        return sides;
    }

    private List<String> labels(List<Merge.Edit> edits) {
        return edits.stream()
                .filter(edit -> !edit.path().in(declared).hasUnknown())
                .map(edit -> {
                    PropertyPath visible = edit.path().visibleIn(comparison.inputs);
                    return visible.equals(edit.path()) ? edit.label() : visible.toString();
                })
                .distinct()
                .toList();
    }

    @Override
    public R merged() {
        return onto(type.lifecycle().read(ref()).orElseThrow(this::gone));
    }

    @Override
    public boolean resumes() {
        return notes.unfinished().isPresent();
    }

    @Override
    public List<R> earlier() {
        return notes.unfinished().stream()
                .flatMap(failed -> failed.states(type.shape(), comparison.recorded, comparison.recorded).stream())
                .map(type::bind)
                .toList();
    }

    @Override
    public void overwrites(Collection<String> edits) {
        outside.overwrite(edits);
    }

    @Override
    public ProviderException gone() {
        return OutsideEdits.gone();
    }

    @Override
    public Declaration declaration() {
        return type.declaration(call.urn(), comparison.old);
    }

    @Override
    public R progress() {
        return reached.orElseGet(this::recorded);
    }

    @Override
    public Turn awaitTurn(String name) {
        return call.run().queues().await(name);
    }
}
