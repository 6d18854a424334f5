package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Backing;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** The volume that holds the UEFI variables. */
public record EfiDisk(
        @Doc("The storage; a change moves the volume.") @Default("local-lvm") @As(PropertyString.Part.class) @Shared
        String datastoreId,

        @Doc(Disk.FORMAT) @Computed(optional = true) @OneOf({"raw", "qcow2", "vmdk"})
        Optional<String> fileFormat,

        @Doc("Starts with the keys for Secure Boot enrolled; a change allocates a new volume.")
        @Computed(optional = true)
        Optional<Boolean> preEnrolledKeys,

        @Doc("The size of the variable store, by default `2m`; a change allocates a new volume.")
        @Computed(optional = true)
        @OneOf({"2m", "4m"})
        Optional<String> type) {
    private static final String SLOT = "efidisk0";

    public static Optional<EfiDisk> read(Config config) {
        return config.drive(SLOT)
                .map(drive -> new EfiDisk(
                        drive.storage(),
                        Optional.of(drive.format()),
                        Optional.of(drive.options().flag("pre-enrolled-keys", false)),
                        Optional.of(drive.options().text("efitype", "2m"))));
    }

    public void write(Settings out) {
        out.drive(SLOT, Backing.on(Drive.Kind.FIRMWARE, "efiDisk", datastoreId, fileFormat))
                .set("efitype", type.orElse("2m"))
                .set("pre-enrolled-keys", preEnrolledKeys, false);
    }
}
