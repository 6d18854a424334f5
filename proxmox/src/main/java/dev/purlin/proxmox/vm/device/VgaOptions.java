package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** The display, with Proxmox's defaults for what is unset. */
public record VgaOptions(
        @Doc(CLIPBOARD) @Shared @OneOf("vnc") Optional<String> clipboard,
        @Doc(MEMORY) @Shared @Range(min = 4, max = 512) Optional<Integer> memory,
        @Doc(TYPE) @Shared @As(PropertyString.Part.class) Optional<String> type) {
    static final String CLIPBOARD = "Shares the clipboard with this kind of console.";
    static final String MEMORY = "The video memory in MiB.";
    static final String TYPE = "The graphics card, such as `std`, `qxl`, `virtio`, `serial0` or `none`.";

    public static Optional<VgaOptions> read(Config config) {
        return config.device("vga")
                .map(vga -> new VgaOptions(vga.text("clipboard"), vga.number("memory"), vga.text("type")));
    }

    public void write(Settings out) {
        out.device("vga").set("type", type).set("memory", memory, 0).set("clipboard", clipboard);
    }
}
