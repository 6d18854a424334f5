package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.List;
import java.util.Optional;

/** The random number generator of a {@code VmLegacy}. */
public record Rng(
        @Doc(RngOptions.SOURCE) @OneOf({"/dev/urandom", "/dev/random", "/dev/hwrng"})
        String source,

        @Doc("The bytes that the guest gets in each period; by default 1024.")
        @Computed(optional = true)
        @Range(min = 0)
        @Shared
        Optional<Integer> maxBytes,

        @Doc("The period in milliseconds; by default 1000.") @Computed(optional = true) @Range(min = 0) @Shared
        Optional<Integer> period) {

    public static List<Rng> read(Config config) {
        return RngOptions.read(config).stream()
                .map(rng -> new Rng(
                        rng.source().orElse(""),
                        Optional.of(rng.maxBytes().orElse(1024)),
                        Optional.of(rng.period().orElse(1000))))
                .toList();
    }

    public void write(Settings out) {
        new RngOptions(Optional.of(source), maxBytes, period).write(out);
    }
}
