package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** The random number generator, with Proxmox's defaults for what is unset. */
@Exact
public record RngOptions(
        @Doc(SOURCE + " By default it is `" + USUAL + "`.")
        @Shared
        @OneOf({"/dev/urandom", "/dev/random", "/dev/hwrng"})
        Optional<String> source,

        @Doc("The bytes that the guest gets in each period; zero is no limit.") @Shared @Range(min = 0)
        Optional<Integer> maxBytes,

        @Doc("The period in milliseconds.") @Shared @Range(min = 0)
        Optional<Integer> period) {
    public static final String USUAL = "/dev/urandom";

    static final String SOURCE = "The host's source of entropy.";

    public static Optional<RngOptions> read(Config config) {
        return config.device("rng0")
                .map(rng -> new RngOptions(rng.text("source"), rng.number("max_bytes"), rng.number("period")));
    }

    /** Proxmox takes no limit without a source. */
    public RngOptions withSource(String otherwise) {
        return maxBytes.isEmpty() && period.isEmpty()
                ? this
                : new RngOptions(source.or(() -> Optional.of(otherwise)), maxBytes, period);
    }

    public void write(Settings out) {
        out.device("rng0").set("source", source).set("max_bytes", maxBytes).set("period", period);
    }
}
