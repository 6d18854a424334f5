package dev.purlin.consul.mesh;

import dev.purlin.kit.Problems;
import java.util.Optional;

/** Rules that several entries have. */
final class Rules {
    private Rules() {}

    static boolean isSet(Optional<String> text) {
        return !text.orElse("").isEmpty();
    }

    /** For what the published schema leaves optional although Consul insists on it. */
    static void required(Problems problems, String property, Optional<String> value) {
        if (!isSet(value)) {
            problems.add(property, "is required; set it");
        }
    }

    static void excludes(Problems problems, String property, String... others) {
        for (String other : others) {
            problems.atMostOne(property, other);
        }
    }
}
