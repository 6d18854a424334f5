package dev.purlin.testkit;

import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds two programs that edit one object: those that the scenario gives, or else some made from its changes. */
final class RivalPrograms {
    private RivalPrograms() {}

    /** Programs that change different properties. */
    static Scenario.Rivals apart(Scenario scenario, Managed resource) {
        return Optional.ofNullable(scenario.rivals.get(Scenario.Part.EDIT_THAT_STAYS))
                .orElseGet(() -> {
                    List<Map.Entry<String, Value>> edits = edits(scenario, resource);
                    return edits.stream()
                            .filter(theirs ->
                                    !scenario.inputs.get(theirs.getKey()).isNull())
                            .flatMap(theirs -> edits.stream()
                                    .filter(ours -> !ours.getKey().equals(theirs.getKey())
                                            && isUpdate(resource, with(with(scenario.inputs, theirs), ours)))
                                    .map(ours -> new Scenario.Rivals(
                                            with(scenario.inputs, theirs), with(scenario.inputs, ours))))
                            .findFirst()
                            .orElseThrow(() -> new AssertionError("the scenario needs apart, or an excuse"));
                });
    }

    /** Programs that change one place in two ways. Ours is never written, so it has only to pass the preview. */
    static Scenario.Rivals clashing(Scenario scenario, Managed resource) {
        return Optional.ofNullable(scenario.rivals.get(Scenario.Part.EDIT_THAT_STOPS))
                .orElseGet(() -> edits(scenario, resource).stream()
                        .flatMap(edit -> between(scenario.inputs.get(edit.getKey()), edit.getValue())
                                .map(third -> new Scenario.Rivals(
                                        with(scenario.inputs, edit), scenario.inputs.with(edit.getKey(), third))))
                        .filter(rivals ->
                                conflicts(resource.shape().type(), scenario.inputs, rivals.theirs(), rivals.ours())
                                        && isUpdate(resource, rivals.ours()))
                        .findFirst()
                        .orElseThrow(() -> new AssertionError("the scenario needs clashing, or an excuse")));
    }

    private static Value with(Value inputs, Map.Entry<String, Value> edit) {
        return inputs.with(edit.getKey(), edit.getValue());
    }

    /** The scenario's changes, one top-level property at a time. A new name would hide the object from its rival. */
    private static List<Map.Entry<String, Value>> edits(Scenario scenario, Managed resource) {
        return Stream.of(Scenario.Part.UPDATE, Scenario.Part.REMOVAL)
                .map(part -> scenario.changed.getOrDefault(part, scenario.inputs))
                .flatMap(changed -> Scenario.differing(scenario.inputs, changed).stream()
                        .map(name -> Map.entry(name, changed.get(name))))
                .filter(edit -> resource.shape()
                        .field(edit.getKey())
                        .filter(field -> field.isKept() || field.has(AutoName.class))
                        .isEmpty())
                .filter(edit -> isUpdate(resource, scenario.inputs.with(edit.getKey(), edit.getValue())))
                .toList();
    }

    private static boolean isUpdate(Managed resource, Value inputs) {
        try {
            return resource.preview(inputs).op() == Step.Op.UPDATE;
        } catch (Plugin.Failure refused) {
            return false;
        }
    }

    /** Whether some one place that the server reports has three different meanings. */
    private static boolean conflicts(Type type, Value recorded, Value theirs, Value ours) {
        if (type instanceof Type.Block block) {
            return block.shape().fields().stream()
                    .filter(field -> !field.isKept())
                    .anyMatch(field -> {
                        Value own = ours.get(field.name());
                        Value old = recorded.get(field.name());
                        Value other = theirs.get(field.name());
                        return !Meaning.same(field, own, other)
                                && !Meaning.same(field, own, old)
                                && conflicts(field.type(), old, other, own);
                    });
        }
        if (type instanceof Type.Many many && many.order() == Type.Order.SET) {
            // Sets merge by element, so only an element with a key can be edited by both sides.
            List<Field> keys =
                    many.element() instanceof Type.Block block ? block.shape().keys() : List.of();
            return !keys.isEmpty()
                    && IntStream.range(0, ours.items().size())
                            .filter(i -> keys.stream()
                                    .allMatch(key -> ours.get(i)
                                            .get(key.name())
                                            .equals(theirs.get(i).get(key.name()))))
                            .anyMatch(i -> !ours.get(i).equals(theirs.get(i)));
        }
        return true;
    }

    /** Values that are like {@code changed}, but at one such place like neither. Not all of them are valid. */
    private static Stream<Value> between(Value original, Value changed) {
        if (original.equals(changed)) {
            return Stream.empty();
        }
        if (changed instanceof Value.Obj) {
            return Scenario.differing(original, changed).stream()
                    .flatMap(name ->
                            between(original.get(name), changed.get(name)).map(third -> changed.with(name, third)));
        }
        if (changed instanceof Value.Arr) {
            return IntStream.range(0, changed.items().size()).boxed().flatMap(i -> ofElement(original, changed, i));
        }
        return like(changed.or(original)).filter(third -> !third.equals(original));
    }

    private static Stream<Value> ofElement(Value original, Value changed, int index) {
        return between(original.get(index), changed.get(index)).map(third -> {
            var items = new ArrayList<>(changed.items());
            items.set(index, third);
            return new Value.Arr(items);
        });
    }

    private static Stream<Value> like(Value value) {
        if (value instanceof Value.Num number) {
            return Stream.of(1, -1, 2).map(step -> new Value.Num(number.value() + step));
        }
        String text = value.text();
        return value instanceof Value.Str
                ? Stream.of(
                                text + "x",
                                text.replaceFirst("\\d(\\D*)$", "7$1"),
                                text.replaceFirst("(\\p{Lower})(\\P{Lower}*)$", "$1x$2"))
                        .filter(third -> !third.equals(text))
                        .map(Value.Str::new)
                : Stream.empty();
    }
}
