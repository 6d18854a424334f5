package dev.purlin.kit.host;
import dev.purlin.kit.Addition;
import java.util.List;
import dev.purlin.kit.value.Value;

/** How an object differs from its state. A secret, and what lies in its place, is {@link Value.Hidden}. */
public record Inspection(List<Changed> changed, List<Addition> additions) {
    public record Changed(String path, Value recorded, Value live) {}
}
