package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.google.common.collect.Sets;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.properties.Check;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.provider.Spelling;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The engine's calls for one resource token. Values come and go under that token's property names. */
public final class ResourceHandler<R extends Record> {
    /** What a diff found, and whether a replacement must delete first. */
    public record Difference(List<Diff.Change> changes, boolean deleteFirst) {}

    private final Places<?, R> places;
    private final ResourceType<R> type;
    private final Spelling spelling;
    private final List<Spelling> spellings;
    private final Run run;
    private final Map<String, Creating.Predecessor> predecessors = new ConcurrentHashMap<>();

    ResourceHandler(Places<?, R> places, Spelling spelling, List<Spelling> spellings, Run run) {
        this.places = places;
        this.type = places.here();
        this.spelling = spelling;
        this.spellings = spellings;
        this.run = run;
    }

    public Shape shape() {
        return type.shape();
    }

    /** Checks inputs. The automatic name is asked for only if one is needed; there is none if the stack forbids it. */
    public Outcome check(String urn, Value oldInputs, Value inputs, Supplier<Optional<String>> autoName) {
        run.claims().checked(urn, oldInputs.fields().isEmpty());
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

    public Difference diff(String urn, State old, Value inputs, List<String> ignored) {
        Comparison comparison = compare(old, inputs, ignored);
        comparison.checkIgnored();
        comparison.warnOfEmptiedDocuments();
        List<Diff.Change> changes = comparison.changes();
        Set<String> replacing = changes.isEmpty()
                ? Set.of()
                : Sets.union(
                        type.lifecycle().replaces(type.bind(comparison.recorded), type.bind(comparison.declared)),
                        Sets.filter(
                                type.lifecycle().replacesIfUnknown(),
                                name -> comparison.declared.get(name).hasUnknown()));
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
        if (shown.stream().noneMatch(Diff.Change::replaces)) {
            claim(urn, comparison);
            return new Difference(shown, false);
        }
        boolean deleteFirst = collides(comparison);
        run.claims().withdraw(urn);
        predecessors.put(urn, new Creating.Predecessor(comparison.old, deleteFirst));
        deleting(type, urn, comparison.old, "replacing").warnOfEffects();
        return new Difference(shown, deleteFirst);
    }

    private void claim(String urn, Comparison comparison) {
        Ref<R> ref = type.ref(comparison.old.id(), comparison.declared, comparison.notes.fingerprint());
        State old = comparison.old;
        run.claims()
                .declare(
                        new Claims.Owner(urn, comparison.notes.serial()),
                        () -> places.of(old).lifecycle().addresses(ref));
    }

    private boolean collides(Comparison comparison) {
        return comparison.collides()
                || type.lifecycle().collides(type.bind(comparison.recorded), type.bind(comparison.declared));
    }

    public State create(String urn, Value inputs, boolean preview) {
        var call = new Writing.Call(run, urn, preview);
        Optional<Creating.Predecessor> predecessor = Optional.ofNullable(predecessors.remove(urn));
        return write(NULL, () -> new Creating<>(type, call, spelling.toRecord(inputs), predecessor).run());
    }

    public State update(String urn, State old, Value inputs, List<String> ignored, boolean preview) {
        var call = new Writing.Call(run, urn, preview);
        return write(
                old.outputs(),
                () -> new Updating<>(places.of(fromAnySpelling(old)), call, compare(old, inputs, ignored)).run());
    }

    /** A refresh, an import or a {@code get}; empty if the object is gone. */
    public Optional<State> read(State given) {
        State old = fromAnySpelling(given);
        return new Reading<>(places.of(old), old).run().map(state -> toSpelling(places.record(state, old.outputs())));
    }

    public void delete(String urn, State given) {
        State old = fromAnySpelling(given);
        deleting(places.of(old), urn, old, "deleting").carryOut();
    }

    private Deleting<R> deleting(ResourceType<R> placed, String urn, State old, String doing) {
        var owner = new Claims.Owner(urn, Notes.in(old.outputs()).serial());
        return new Deleting<>(placed.lifecycle(), placed.ref(old), doing, run, owner);
    }

    public List<Listed> list() {
        return type.lifecycle().list();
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
