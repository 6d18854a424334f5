package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.vm.config.Backing;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What a CD drive holds. */
public record Disc(@Doc(FILE) @As(Forms.Medium.class) Optional<String> fileId) {
    static final String FILE =
            "The image's file ID, `none` for an empty drive, or by default `cdrom` for the host's own drive.";

    public static Map<String, Disc> read(Config config, Predicate<String> slots) {
        var discs = new LinkedHashMap<String, Disc>();
        config.drives().stream()
                .filter(drive -> drive.kind() == Drive.Kind.CDROM && slots.test(drive.slot()))
                .forEach(drive -> discs.put(drive.slot(), new Disc(Optional.of(drive.volume()))));
        return discs;
    }

    public void write(Settings out, String slot) {
        String file = fileId.filter(id -> !id.isEmpty()).orElse("cdrom");
        out.drive(slot, new Backing(Drive.Kind.CDROM, "cdrom", "", file, "", 0, ""))
                .set("media", "cdrom");
    }
}
