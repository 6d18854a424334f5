package dev.purlin.kit.properties;

import dev.purlin.kit.Problems;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The engine carries out {@code ignoreChanges} by copying old values by position. Where elements have keys, that puts
 * one element's value on another as soon as they move.
 */
public final class IgnoredPositions {
    private IgnoredPositions() {}

    /** Refuses each ignored path that leads through a position which now holds another element. */
    public static void check(Shape shape, Value oldInputs, Value inputs, List<String> ignored, Problems problems) {
        for (String text : ignored) {
            moved(shape.type(), oldInputs, inputs, PropertyPath.parse(text))
                    .findFirst()
                    .ifPresent(
                            place -> problems.addNow(
                                    place,
                                    "is now another element than before, so ignoreChanges would give it that one's value for "
                                            + text.replace("[\"*\"]", "[*]")
                                            + "; keep the order and add elements at the end, or deploy once without ignoring it"));
        }
    }

    private static Stream<PropertyPath> moved(Type type, Value old, Value now, PropertyPath path) {
        if (path.steps().isEmpty()) {
            return Stream.empty();
        }
        Object step = path.steps().get(0);
        if (type instanceof Type.Many many) {
            return IntStream.range(0, Math.min(old.items().size(), now.items().size()))
                    .filter(i -> step.equals(i) || step.equals(PropertyPath.ANY))
                    .boxed()
                    .flatMap(i -> (isAnother(many.element(), old.get(i), now.get(i))
                                    ? Stream.of(PropertyPath.ROOT)
                                    : moved(many.element(), old.get(i), now.get(i), path.rest()))
                            .map(PropertyPath.ROOT.at(i)::then));
        }
        Optional<Field> field =
                type instanceof Type.Block block ? block.shape().field(step.toString()) : Optional.empty();
        return field.stream()
                .flatMap(own -> moved(own.type(), old.get(own.name()), now.get(own.name()), path.rest()))
                .map(PropertyPath.ROOT.at(step)::then);
    }

    private static boolean isAnother(Type element, Value old, Value now) {
        return element instanceof Type.Block block
                && !now.isUnknown()
                && block.shape().keys().stream()
                        .anyMatch(key -> !now.get(key.name()).hasUnknown()
                                && !Meaning.same(key, old.get(key.name()), now.get(key.name())));
    }
}
