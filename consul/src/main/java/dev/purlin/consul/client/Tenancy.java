package dev.purlin.consul.client;

import dev.purlin.kit.Ref;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

/** The namespace and partition of a resource or a lookup. They travel as query parameters. */
public record Tenancy(
        @Doc("The namespace (Enterprise); by default the provider's.") @Kept @Replaces
        Optional<String> namespace,

        @Doc("The admin partition (Enterprise); by default the provider's.") @Kept @Replaces
        Optional<String> partition) {
    public static final Tenancy NONE = new Tenancy(Optional.empty(), Optional.empty());

    /** How an import names an object outside the provider's own partition and namespace. */
    public static final String PREFIX = "<partition>/<namespace>/";

    /** Takes {@link #PREFIX} off an import ID whose own part has this many segments. */
    public static <R extends Record> Ref<R> locate(Ref<R> given, int segments) {
        String[] parts = given.id().split("/", 3);
        if (given.id().chars().filter(c -> c == '/').count() != segments + 1) {
            return given;
        }
        return given.withId(parts[2])
                .with("partition", Optional.of(parts[0]).filter(name -> !name.isEmpty()))
                .with("namespace", Optional.of(parts[1]).filter(name -> !name.isEmpty()));
    }
}
