package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.properties.Check;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.properties.IgnoredPositions;
import dev.purlin.kit.properties.Intent;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.stream.Stream;

/** A stored resource beside the inputs that a program now gives it. */
final class Comparison {
    final State old;
    final Value inputs;
    final Notes notes;
    /** The recorded properties, in the open. */
    final Value recorded;

    /** The inputs, with what they leave open taken from the recorded properties. */
    final Value declared;

    private final Shape shape;
    private final List<String> ignored;
    private final Value plainInputs;
    private final Value plainOldInputs;

    Comparison(Shape shape, State old, Value inputs, List<String> ignored) {
        this.shape = shape;
        this.old = old;
        this.inputs = inputs;
        this.ignored = ignored;
        this.notes = Notes.in(old.outputs());
        this.plainInputs = inputs.plain();
        Value stored = old.inputs().plain();
        this.plainOldInputs = isFromImport(stored, notes) ? Intent.withoutComputed(shape, stored) : stored;
        // After a partial failure the stored inputs are those that were not reached.
        Value trusted = notes.unfinished().isPresent() ? NULL : stored;
        Value baseline = Intent.baseline(shape, old.outputs().plain(), trusted, notes.imported() ? plainInputs : NULL);
        this.recorded = trusted.fields().isEmpty() ? baseline : withoutUnaskedReplacements(baseline);
        this.declared = declaredOver(recorded);
    }

    /** Whether an import wrote these inputs. No program declared them, so leaving out a computed one removes nothing. */
    private static boolean isFromImport(Value inputs, Notes notes) {
        Value defaults = inputs.get(Check.DEFAULTS);
        return defaults.isNull() ? notes.imported() : defaults.items().isEmpty();
    }

    /** The same comparison, with these outputs in place of the stored ones. */
    Comparison from(Value outputs) {
        return new Comparison(shape, new State(old.id(), outputs, old.inputs()), inputs, ignored);
    }

    /**
     * Only a changed input replaces a resource, and a refresh puts drift into the inputs too. So outputs that the
     * bridge wrote in a form of its own can never cost anyone an object.
     */
    private Value withoutUnaskedReplacements(Value baseline) {
        Value result = baseline;
        Value wanted = declaredOver(baseline);
        for (Field field : shape.fields()) {
            String name = field.name();
            if (field.isInput()
                    && field.holds(Field::replaces)
                    && Meaning.same(field, plainOldInputs.get(name), plainInputs.get(name))
                    && Diff.between(shape, baseline, baseline.with(name, wanted.get(name))).stream()
                            .anyMatch(Diff.Change::replaces)) {
                result = result.with(name, wanted.get(name));
            }
        }
        return result;
    }

    /** The inputs, with what they leave open taken from this state. */
    Value declaredOver(Value state) {
        Value basis = notes.unfinished()
                .map(failed -> failed.basis(shape, plainInputs, state))
                .orElse(state);
        return Intent.of(shape, plainInputs, plainOldInputs, basis, ignored);
    }

    List<Diff.Change> changes() {
        return Diff.between(shape, recorded, declared);
    }

    /** Throws if an ignored change would land on another element. */
    void checkIgnored() {
        var problems = new Problems(inputs);
        IgnoredPositions.check(shape, plainOldInputs, plainInputs, ignored, problems);
        problems.throwIfAny();
    }

    /** A diff shows this as a change like any other, but it is more often a file that was read as empty. */
    void warnOfEmptiedDocuments() {
        for (Field field : shape.fields()) {
            if (field.format().filter(Format::isDocument).isPresent()
                    && plainInputs.get(field.name()) instanceof Value.Str given
                    && given.value().isBlank()
                    && !Meaning.isUnset(field, recorded.get(field.name()))) {
                Operation.warn(field.name()
                        + " is now blank, which drops all that it held; if that is meant, write {} or leave it out");
            }
        }
    }

    /** Properties that the program has just made secret; only an update takes their plain text out of the state. */
    Stream<Diff.Change> newlySecret() {
        return shape.fields().stream()
                .filter(field -> !field.holds(Secrecy::isSecret))
                .map(Field::name)
                .filter(name -> inputs.get(name).hasSecret()
                        && !old.outputs().get(name).isNull()
                        && !old.outputs().get(name).hasSecret())
                .map(name -> new Diff.Change(PropertyPath.ROOT.at(name), Diff.Kind.UPDATE, false));
    }

    /** Whether a replacement would take the identity of the object that it replaces. */
    boolean collides() {
        return !shape.keys().isEmpty()
                && shape.keys().stream().allMatch(key -> {
                    Value given = plainInputs.get(key.name());
                    boolean generated = key.has(AutoName.class)
                            ? plainInputs.get(Check.DEFAULTS).items().contains(new Value.Str(key.name()))
                            : key.role() == Field.Role.COMPUTED && given.isNull() && !key.has(From.class);
                    return !generated
                            && (given.hasUnknown()
                                    || Meaning.same(key, recorded.get(key.name()), declared.get(key.name())));
                });
    }
}
