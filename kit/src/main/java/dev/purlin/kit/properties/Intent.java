package dev.purlin.kit.properties;

import static dev.purlin.kit.value.Value.Special.NULL;
import static dev.purlin.kit.value.Value.Special.UNKNOWN;

import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;

/** What a program means by its inputs, once what it leaves to the server is filled in. */
public final class Intent {
    private Intent() {}

    /** The inputs with outputs, computed, shared and ignored properties taken from the state. */
    public static Value of(Shape shape, Value inputs, Value oldInputs, Value state, List<String> ignored) {
        Value filled = fill(shape.type(), inputs, asDeclared(oldInputs), state);
        for (String path : ignored) {
            filled = PropertyPath.parse(path).copy(state, filled);
        }
        return filled;
    }

    private static Value fill(Type type, Value inputs, Value oldInputs, Value state) {
        return Blocks.rebuild(type, inputs, oldInputs, state, (field, own, old, recorded) -> {
            boolean computed = field.role() == Field.Role.COMPUTED;
            boolean leftOut = own.isNull() || (computed && own.equals(new Value.Str("")));
            if (!field.isInput()) {
                return Optional.of(recorded);
            }
            boolean shared = field.has(Shared.class) || Meaning.isUnaskedZero(field, recorded);
            if (!leftOut || !(computed || shared)) {
                return Optional.empty();
            }
            boolean removed = shared && !Meaning.isUnset(field, old);
            return Optional.of(removed ? remainder(field, old, recorded) : recorded);
        });
    }

    /** What is left of a property that was taken out of the program: of a block, the parts that others filled. */
    private static Value remainder(Field field, Value old, Value recorded) {
        if (field.exact()
                || !(field.type() instanceof Type.Block block)
                || block.shape().fields().stream().noneMatch(inner -> inner.has(Shared.class))) {
            return NULL;
        }
        Value rest = fill(block, Value.empty(), old, recorded);
        return Meaning.isUnset(field, rest) ? NULL : rest;
    }

    /** The inputs without those that the server would fill in. */
    public static Value withoutComputed(Shape shape, Value inputs) {
        return Blocks.rebuild(
                shape.type(),
                asDeclared(inputs),
                NULL,
                NULL,
                (field, own, first, second) ->
                        field.role() == Field.Role.COMPUTED ? Optional.of(NULL) : Optional.empty());
    }

    /** Stored inputs without what a provider filled in. The bridge fills in whole blocks, which no program removed. */
    private static Value asDeclared(Value inputs) {
        Value declared = inputs.map(Intent::asDeclared);
        for (Value name : inputs.get(Check.DEFAULTS).items()) {
            declared = declared.with(name.text(), NULL);
        }
        return declared;
    }

    /**
     * The recorded outputs as a basis for comparison. Properties that no server reports come from the old inputs where
     * the outputs are silent, and an imported resource is taken to have been created as the program now says.
     */
    public static Value baseline(Shape shape, Value outputs, Value oldInputs, Value adopted) {
        return Blocks.rebuild(shape.type(), outputs, oldInputs, adopted, (field, own, old, now) -> {
            // We always record a flag, so only the bridge can have left it out.
            boolean omitted = own.isNull() && field.component().getType() == boolean.class;
            if (!old.isNull()
                    && (omitted
                            || field.format()
                                    .filter(Format::isRespelledByBridge)
                                    .isPresent())) {
                return Optional.of(old);
            }
            if (!field.isKept() || !Meaning.isUnset(field, own)) {
                return Optional.empty();
            }
            Value known = Meaning.isUnset(field, old) && field.has(CreateOnly.class) && !now.hasUnknown() ? now : old;
            return Optional.of(bare(field.type(), known.or(own)));
        });
    }

    /** What a preview shows: whatever the server is yet to decide is unknown. */
    public static Value foreseen(Shape shape, Value intent, Value inputs) {
        return Blocks.rebuild(shape.type(), intent, inputs, NULL, (field, own, given, unused) -> {
            boolean undecided = switch (field.role()) {
                case OUTPUT ->
                    own.isNull()
                            || field.find(Output.class).filter(Output::stable).isEmpty();
                case COMPUTED -> own.isNull() || (given.isNull() && field.has(From.class));
                // Inside a declared block, the default holds unless the object inherits a value.
                default ->
                    own.isNull()
                            && field.has(Shared.class)
                            && !field.fallback().isNull()
                            && !shape.fields().contains(field);
            };
            if (undecided) {
                return Optional.of(field.has(Unlisted.class) ? NULL : UNKNOWN);
            }
            return own.isNull() && field.isAlwaysPresent()
                    ? Optional.of(field.fallback().or(field.type().zero()))
                    : Optional.empty();
        });
    }

    /** A function's result with every promised property present; one that it lacks may be among the arguments. */
    public static Value filled(Shape shape, Value result, Value arguments, boolean all) {
        return Blocks.rebuild(shape.type(), result, arguments, NULL, (field, own, given, unused) -> {
            if (field.has(Unlisted.class) || !own.isNull() || !(all || field.isAlwaysReturned())) {
                return field.has(Unlisted.class) && all ? Optional.of(NULL) : Optional.empty();
            }
            return Optional.of(given.or(field.fallback()).or(field.type().zero()));
        });
    }

    /** The value without the keys that are not properties. */
    public static Value bare(Type type, Value value) {
        return Blocks.rebuild(type, value, NULL, NULL, (field, own, first, second) -> Optional.empty());
    }
}
