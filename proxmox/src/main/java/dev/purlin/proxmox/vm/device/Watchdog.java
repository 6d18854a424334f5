package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** A watchdog that acts when the guest stops feeding it. */
public record Watchdog(
        @Doc("What happens when it fires.")
        @Default("none")
        @OneOf({"debug", "none", "pause", "poweroff", "reset", "shutdown"})
        @Shared
        String action,

        @Doc("Whether the VM has the watchdog.") @Default("false") @Shared
        boolean enabled,

        @Doc("The emulated model.") @Default("i6300esb") @OneOf({"i6300esb", "ib700"}) @Shared
        String model) {

    public static Optional<Watchdog> read(Config config, Optional<Watchdog> known) {
        return config.device("watchdog")
                .map(dog -> new Watchdog(dog.text("action", "reset"), true, dog.text("model", "i6300esb")))
                .or(() -> known.filter(dog -> !dog.enabled));
    }

    public void write(Settings out) {
        if (enabled) {
            out.device("watchdog").set("model", model).set("action", action);
        }
    }
}
