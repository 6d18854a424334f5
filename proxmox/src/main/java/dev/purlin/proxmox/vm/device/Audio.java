package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** A sound card. */
public record Audio(
        @Doc("The emulated card.") @Default("intel-hda") @OneOf({"intel-hda", "ich9-intel-hda", "AC97"}) @Shared
        String device,

        @Doc("Where the sound goes.") @Default("spice") @OneOf({"spice", "none"}) @Shared
        String driver,

        @Doc("Whether the VM has the card.") @Default("true")
        boolean enabled) {

    public static Optional<Audio> read(Config config, Optional<Audio> known) {
        return config.device("audio0")
                .map(card -> new Audio(card.text("device", ""), card.text("driver", "spice"), true))
                .or(() -> known.filter(card -> !card.enabled));
    }

    public void write(Settings out) {
        if (enabled) {
            out.device("audio0").set("device", device).set("driver", driver);
        }
    }
}
