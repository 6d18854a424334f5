package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Spelling;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.plan.Check;
import dev.purlin.kit.plan.Diff;
import dev.purlin.kit.plan.Intent;
import dev.purlin.kit.plan.Observation;
import dev.purlin.kit.plan.Secrecy;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The engine's calls for one resource token. Values come and go under that token's property names. */
public final class ResourceHandler<R extends Record> {
    /** What a diff found, and whether a replacement must delete first. */
    public record Plan(List<Diff.Change> changes, boolean deleteFirst) {}

    private final Places<?, R> places;
    private final Subject<R> subject;
    private final Spelling spelling;
    private final List<Spelling> spellings;
    private final boolean overwrite;

    ResourceHandler(Places<?, R> places, Spelling spelling, List<Spelling> spellings, boolean overwrite) {
        this.places = places;
        this.subject = places.here();
        this.spelling = spelling;
        this.spellings = spellings;
        this.overwrite = overwrite;
    }

    public Shape shape() {
        return subject.shape();
    }

    /** Checks inputs. The automatic name is asked for only if one is needed; there is none if the stack forbids it. */
    public Outcome check(Value oldInputs, Value inputs, Supplier<Optional<String>> autoName) {
        Value given = spelling.toRecord(inputs);
        var problems = new Problems(given);
        var names = new LinkedHashMap<String, Value>();
        for (Field field : shape().fields()) {
            if (field.has(AutoName.class) && given.get(field.name()).isNull()) {
                Value name = fromAnySpelling(oldInputs).get(field.name());
                // An object that was imported without a name is not given one.
                name = name.or(oldInputs.fields().isEmpty() ? Records.toValue(autoName.get()) : new Value.Str(""));
                if (name.isNull()) {
                    problems.add(field.name(), "is required, because this stack turns automatic names off");
                }
                names.put(field.name(), name);
                given = given.with(field.name(), name);
            }
        }
        Value checked = Check.inputs(shape(), given, problems);
        for (Map.Entry<String, Value> name : names.entrySet()) {
            checked = Check.defaulted(checked, name.getKey(), name.getValue());
        }
        return Outcome.of(Secrecy.declared(shape().type(), checked), problems, spelling);
    }

    public Plan diff(State old, Value inputs, List<String> ignored) {
        Comparison comparison = compare(old, inputs, ignored);
        List<Diff.Change> changes = comparison.changes();
        Set<String> replacing = changes.isEmpty()
                ? Set.of()
                : subject.lifecycle().replaces(subject.bind(comparison.recorded), subject.bind(comparison.declared));
        List<Diff.Change> shown = Diff.joined(Stream.of(
                        changes.stream(),
                        comparison.newlySecret(),
                        places.moves(comparison.old, comparison.inputs, ignored))
                .flatMap(own -> own)
                .map(change -> new Diff.Change(
                        spelling.fromRecord(
                                change.path().visibleIn(comparison.inputs).visibleIn(comparison.old.outputs())),
                        change.kind(),
                        change.replaces() || replacing.contains(change.path().property()))));
        boolean replaced = shown.stream().anyMatch(Diff.Change::replaces);
        if (replaced) {
            subject.lifecycle().replacing(subject.bind(comparison.recorded));
        }
        return new Plan(shown, replaced && collides(comparison));
    }

    private boolean collides(Comparison comparison) {
        return comparison.collides()
                || subject.lifecycle().collides(subject.bind(comparison.recorded), subject.bind(comparison.declared));
    }

    public State create(Value inputs, boolean preview) {
        return write(NULL, () -> new Creating<>(subject, spelling.toRecord(inputs)).run(preview));
    }

    public State update(State old, Value inputs, List<String> ignored, boolean preview) {
        return write(
                old.outputs(),
                () -> new Updating<>(places.of(fromAnySpelling(old)), compare(old, inputs, ignored), overwrite)
                        .run(preview));
    }

    /** A refresh, an import or a {@code get}; empty if the object is gone. */
    public Optional<State> read(State given) {
        State old = fromAnySpelling(given);
        boolean recorded = !old.outputs().get("id").isNull()
                || !(old.outputs().fields().isEmpty() || old.outputs().equals(old.inputs()));
        Value known =
                Intent.baseline(shape(), old.outputs().plain(), old.inputs().plain(), NULL);
        var asked = new Ref<>(subject.record(), old.id(), known, recorded);
        Ref<R> ref = recorded ? asked : subject.lifecycle().locate(asked);
        Notes notes = recorded
                ? Notes.in(old.outputs())
                : shape().fields().stream().anyMatch(f -> f.holds(ResourceHandler::createOnly))
                        ? Notes.IMPORTED
                        : Notes.NONE;
        return places.of(old).lifecycle().read(ref).map(live -> {
            Value outputs = subject.observe(live, ref.properties(), notes);
            Value inputs = Observation.inputs(shape(), outputs, old.inputs().plain(), !recorded);
            if (!recorded && outputs.get("name").equals(new Value.Str(""))) {
                // Pulumi's generator would put a reference to it in place of each empty string, and fail on a secret
                // one.
                outputs = outputs.with("name", NULL);
            }
            var state = new State(
                    ref.id(),
                    subject.stored(
                            ref.id(), outputs, notes, recorded ? old.outputs() : NULL, old.inputs(), old.outputs()),
                    Secrecy.restore(shape(), inputs, old.inputs()));
            return toSpelling(places.record(state, old.outputs()));
        });
    }

    private static boolean createOnly(Field field) {
        return field.has(CreateOnly.class);
    }

    public void delete(State given) {
        State old = fromAnySpelling(given);
        Value known =
                Intent.baseline(shape(), old.outputs().plain(), old.inputs().plain(), NULL);
        places.of(old).lifecycle().delete(subject.ref(old.id(), known));
    }

    public List<Listed> list() {
        return subject.lifecycle().list();
    }

    private Comparison compare(State old, Value inputs, List<String> ignored) {
        List<String> paths = ignored.stream()
                .map(path -> spelling.toRecord(PropertyPath.parse(path)).toString())
                .toList();
        return new Comparison(shape(), fromAnySpelling(old), spelling.toRecord(inputs), paths);
    }

    private State write(Value oldOutputs, Supplier<State> write) {
        try {
            return toSpelling(places.record(write.get(), oldOutputs));
        } catch (PartialFailure e) {
            throw new PartialFailure(toSpelling(places.record(e.state(), oldOutputs)), (RuntimeException)
                    Objects.requireNonNull(e.getCause()));
        }
    }

    /** Through an alias, state may have been written under any of the resource's tokens. */
    private State fromAnySpelling(State state) {
        return new State(state.id(), fromAnySpelling(state.outputs()), fromAnySpelling(state.inputs()));
    }

    private Value fromAnySpelling(Value properties) {
        Value result = properties;
        for (Spelling any : spellings) {
            result = any.toRecord(result);
        }
        return result;
    }

    private State toSpelling(State state) {
        return new State(state.id(), spelling.fromRecord(state.outputs()), spelling.fromRecord(state.inputs()));
    }
}
