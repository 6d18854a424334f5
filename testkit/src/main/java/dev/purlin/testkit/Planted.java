package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.NULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.Operation;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.stream.Stream;

/** The secret texts among some inputs, as markers to look for. */
record Planted(Value inputs) {
    /** Shorter texts, such as {@code dc1}, also turn up by chance. */
    private static final int SHORTEST = 6;

    /** Asserts that no marker is in the open. Pulumi itself stores the ID in plain text. */
    void areKeptBy(Managed resource, Plugin plugin) {
        List<String> open = Stream.of(
                        inTheOpen(resource.state().inputs()),
                        inTheOpen(resource.state().outputs().with("id", NULL)),
                        Stream.of(Operation.Level.values()).flatMap(level -> plugin.logged(level).stream()))
                .flatMap(texts -> texts)
                .toList();
        List<String> given = inTheOpen(inputs).toList();
        assertThat(secretsIn(inputs).filter(marker -> marker.length() >= SHORTEST && !given.contains(marker)))
                .as("secrets in the open in %s", resource.state())
                .noneMatch(marker -> open.stream().anyMatch(text -> text.contains(marker)));
    }

    private static Stream<String> secretsIn(Value value) {
        return value instanceof Value.Hidden
                ? inTheOpen(value.plain())
                : value.children().stream().flatMap(Planted::secretsIn);
    }

    private static Stream<String> inTheOpen(Value value) {
        if (value instanceof Value.Hidden) {
            return Stream.empty();
        }
        return value instanceof Value.Str text
                ? Stream.of(text.value())
                : value.children().stream().flatMap(Planted::inTheOpen);
    }
}
