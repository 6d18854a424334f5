package dev.purlin.proxmox.guest;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.PropertyString;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code startup} option. In programs, -1 stands for unset. */
public record Startup(
        @Doc("The guest's place among those that start with the node; they stop in reverse.")
        @Default("-1")
        @Range(min = -1)
        @Shared
        int order,

        @Doc("Seconds to wait before the next guest is started.") @Default("-1") @Range(min = -1) @Shared
        int upDelay,

        @Doc("Seconds that the guest gets to shut down before the next is stopped.")
        @Default("-1")
        @Range(min = -1)
        @Shared
        int downDelay) {

    /** Empty for an empty text. */
    public static Optional<Startup> parse(String text) {
        PropertyString parts = PropertyString.parse(text, "order");
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of(new Startup(number(parts, "order"), number(parts, "up"), number(parts, "down")));
    }

    private static int number(PropertyString parts, String key) {
        return parts.get(key)
                .filter(text -> text.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .orElse(-1);
    }

    /** The option's value; empty if nothing is set. */
    public String text() {
        return Stream.of(Map.entry("order", order), Map.entry("up", upDelay), Map.entry("down", downDelay))
                .filter(part -> part.getValue() >= 0)
                .map(part -> part.getKey() + "=" + part.getValue())
                .collect(Collectors.joining(","));
    }
}
