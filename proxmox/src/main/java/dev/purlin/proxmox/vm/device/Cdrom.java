package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The one CD drive that a {@code VmLegacy} manages. */
public record Cdrom(
        @Doc("Has no effect: declaring the drive enables it.")
        @Obsolete("Set `fileId` to `none` for an empty drive.")
        @Kept
        @Computed(optional = true)
        Optional<Boolean> enabled,

        @Doc(Disc.FILE) @As(Forms.Medium.class) @Shared Optional<String> fileId,

        @Doc("The drive's slot.") @Named("interface") @Default("ide3") @As(Forms.CdSlot.class)
        String slot) {

    /** The known drive, or with {@code any} the first there is. */
    public static Optional<Cdrom> read(Config config, Optional<Cdrom> known, boolean any) {
        Set<String> slots = known.stream().map(Cdrom::slot).collect(Collectors.toSet());
        return Disc.read(config, slot -> any || slots.contains(slot)).entrySet().stream()
                .findFirst()
                .map(drive -> new Cdrom(Optional.empty(), drive.getValue().fileId(), drive.getKey()));
    }

    public void write(Settings out) {
        new Disc(fileId).write(out, slot);
    }
}
