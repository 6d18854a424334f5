package dev.purlin.kit.host;

import dev.purlin.kit.Addition;
import dev.purlin.kit.value.Value;
import java.util.List;

/** How an object differs from its state. A secret, and what lies in its place, is {@link Value.Hidden}. */
public record Inspection(List<Changed> changed, List<Addition> additions) {
    public record Changed(String path, Value recorded, Value live) {}
}
