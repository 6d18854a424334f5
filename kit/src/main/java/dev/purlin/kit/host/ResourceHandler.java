package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.google.common.collect.Sets;
import dev.purlin.kit.Act;
import dev.purlin.kit.Change;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Need;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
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
        given = type.lifecycle().expand(given, problems);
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
        run.preflight().settleFlags(problems);
        Value result = Secrecy.declared(shape().type(), checked);
        expect(urn, result, oldInputs.fields().isEmpty());
        return Outcome.of(result, problems, spelling);
    }

    /** Tells the rest of the run about a resource that is to be written. */
    private void expect(String urn, Value inputs, boolean isNew) {
        run.preflight().looks().noteSecretsIn(inputs);
        run.claims().promises.make(urn, inputs, () -> type.lifecycle().provides(type.bind(inputs), isNew));
        run.replacements().checked(urn, isNew, old -> rehearse(urn, inputs, old));
    }

    private void rehearse(String urn, Value inputs, Replacements.Predecessor old) {
        try {
            if (run.preflight().mode() != Preflight.Mode.OFF) {
                creating(urn, inputs, true, Optional.of(old)).rehearse();
            }
        } catch (ProviderException e) {
            throw new ProviderException(
                    "nothing is deleted, since the replacement of " + urn.substring(urn.lastIndexOf(':') + 1)
                            + " would fail:\n" + e.getMessage(),
                    e);
        }
    }

    private Creating<R> creating(
            String urn, Value inputs, boolean preview, Optional<Replacements.Predecessor> replaced) {
        return new Creating<>(
                type,
                new Writing.Call(run, urn, preview),
                inputs,
                replaced.map(old -> new Creating.Predecessor<>(
                        places.of(old.state()), old.state(), old.collides().getAsBoolean())));
    }

    public Difference diff(String urn, State old, Value inputs, List<String> ignored) {
        Comparison comparison = compare(urn, old, inputs, ignored);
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
                        lapsed(comparison),
                        places.moves(comparison.old, comparison.inputs, ignored))
                .flatMap(own -> own)
                .map(change -> new Diff.Change(
                        spelling.fromRecord(
                                change.path().visibleIn(comparison.inputs).visibleIn(comparison.old.outputs())),
                        change.kind(),
                        change.replaces() || replacing.contains(change.path().property()))));
        boolean replaced = shown.stream().anyMatch(Diff.Change::replaces);
        run.replacements()
                .diffed(urn, new Replacements.Predecessor(comparison.old, replaced, () -> collides(comparison)));
        if (shown.isEmpty() && comparison.notes.unfinished().isEmpty()) {
            run.claims().promises.settle(urn);
        }
        if (!replaced) {
            claim(urn, comparison);
            return new Difference(shown, false);
        }
        run.claims().withdraw(urn);
        return new Difference(shown, collides(comparison));
    }

    private Stream<Diff.Change> lapsed(Comparison comparison) {
        return type.lifecycle().lapsed(type.bind(comparison.recorded)).stream()
                .map(name -> new Diff.Change(PropertyPath.ROOT.at(name), Diff.Kind.UPDATE, true));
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
        Optional<Replacements.Predecessor> replaced = run.replacements().written(urn);
        return write(
                urn,
                preview,
                NULL,
                () -> creating(urn, spelling.toRecord(inputs), preview, replaced)
                        .run());
    }

    public State update(String urn, State old, Value inputs, List<String> ignored, boolean preview) {
        var call = new Writing.Call(run, urn, preview);
        run.replacements().written(urn);
        return write(
                urn,
                preview,
                old.outputs(),
                () -> new Updating<>(places.of(fromAnySpelling(old)), call, compare(urn, old, inputs, ignored)).run());
    }

    /** A refresh, an import or a {@code get}; empty if the object is gone. */
    public Optional<State> read(State given) {
        State old = fromAnySpelling(given);
        return new Reading<>(places.of(old), old).run().map(state -> toSpelling(places.record(state, old.outputs())));
    }

    public void delete(String urn, State given) {
        State old = fromAnySpelling(given);
        boolean replacing = run.replacements().rehearse(urn, old);
        Deleting.of(places.of(old), new Writing.Call(run, urn, false), old, replacing)
                .carryOut();
    }

    /** Shows what a delete would do and what stands in its way. The engine previews none itself. */
    public void previewDelete(String urn, State given) {
        State old = fromAnySpelling(given);
        ResourceType<R> placed = places.of(old);
        Deleting<R> deleting = Deleting.of(placed, new Writing.Call(run, urn, true), old, false);
        if (!Previews.attempt(deleting::isSpared).orElse(false)) {
            Previews.reviewAccess(
                    placed.lifecycle(),
                    new Change<>(Optional.of(deleting.ref()), Optional.empty(), new Problems(NULL), deleting.look()));
            run.preflight().report(deleting.foresee());
        }
    }

    /** What creating, refreshing and deleting the resource needs. {@code incomplete} hears if the server could not add its part. */
    public List<Need> survey(String urn, Value inputs, Runnable incomplete) {
        return creating(urn, spelling.toRecord(inputs), true, Optional.empty()).survey(incomplete);
    }

    /** What reading an object needs, for a program that only gets it. */
    public List<Need> surveyRead(String urn, State known) {
        return type.lifecycle().needs(Act.READ, type.ref(fromAnySpelling(known)).known(), run.look(urn));
    }

    public List<Listed> list() {
        return type.lifecycle().list();
    }

    public Inspector<R> inspector() {
        return new Inspector<>(places, spelling, this::fromAnySpelling);
    }

    private Comparison compare(String urn, State old, Value inputs, List<String> ignored) {
        List<String> paths = ignored.stream()
                .map(path -> spelling.toRecord(PropertyPath.parse(path)).toString())
                .toList();
        State stored = fromAnySpelling(old);
        return new Comparison(shape(), stored, foreseen(urn, stored, spelling.toRecord(inputs)), paths);
    }

    private Value foreseen(String urn, State old, Value inputs) {
        Value result = inputs;
        if (inputs.hasUnknown()) {
            for (String name : type.lifecycle().foresees(type.ref(old).known(), inputs.plain(), run.look(urn))) {
                result =
                        result.with(name, settled(inputs.get(name), old.inputs().get(name)));
            }
        }
        return result;
    }

    private static Value settled(Value given, Value old) {
        Value result = given.isUnknown() ? old : given;
        for (Map.Entry<String, Value> part : given.fields().entrySet()) {
            result = result.with(part.getKey(), settled(part.getValue(), old.get(part.getKey())));
        }
        return result;
    }

    private State write(String urn, boolean preview, Value oldOutputs, Supplier<State> write) {
        try {
            return toSpelling(places.record(write.get(), oldOutputs));
        } catch (PartialFailure e) {
            throw new PartialFailure(toSpelling(places.record(e.state(), oldOutputs)), (RuntimeException)
                    Objects.requireNonNull(e.getCause()));
        } finally {
            if (!preview) {
                run.claims().promises.settle(urn);
            }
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
