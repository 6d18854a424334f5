package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** The display of a {@code VmLegacy}. */
public record Vga(
        @Doc(VgaOptions.CLIPBOARD) @OneOf("vnc") @Shared Optional<String> clipboard,

        @Doc(VgaOptions.MEMORY) @Default("16") @Range(min = 4, max = 512) @Shared
        int memory,

        @Doc(VgaOptions.TYPE) @Default("std") @As(PropertyString.Part.class) @Shared
        String type,

        @Unlisted @Shared @Default("true") Optional<Boolean> enabled) {

    public static Vga read(Config config, Optional<Vga> known) {
        VgaOptions vga = Defaults.or(VgaOptions.read(config), VgaOptions.class);
        String type = vga.type().orElse("std");
        return known.filter(display -> display.isOff() && type.equals("none"))
                .orElseGet(() -> new Vga(vga.clipboard(), vga.memory().orElse(16), type, Optional.empty()));
    }

    public void write(Settings out) {
        new VgaOptions(clipboard, Optional.of(memory).filter(size -> size > 0), Optional.of(isOff() ? "none" : type))
                .write(out);
    }

    private boolean isOff() {
        return !enabled.orElse(true);
    }
}
