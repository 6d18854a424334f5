package dev.purlin.consul.mesh;

import dev.purlin.kit.format.Format;
import java.util.Locale;

/** A word that Consul stores in one case, however it is written. */
public final class AnyCase implements Format {
    @Override
    public String canonical(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
