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

/** The volume that holds the state of the emulated TPM. */
public record TpmState(
        @Doc("The storage; a change moves the volume while the VM is off.")
        @Default("local-lvm")
        @As(PropertyString.Part.class)
        @Shared
        String datastoreId,

        @Doc("The TPM's version, by default `v2.0`; a change allocates a new volume.")
        @Computed(optional = true)
        @OneOf({"v1.2", "v2.0"})
        Optional<String> version) {
    private static final String SLOT = "tpmstate0";

    public static Optional<TpmState> read(Config config) {
        return config.drive(SLOT)
                .map(drive -> new TpmState(
                        drive.storage(), Optional.of(drive.options().text("version", "v1.2"))));
    }

    public void write(Settings out) {
        out.drive(SLOT, Backing.on(Drive.Kind.FIRMWARE, "tpmState", datastoreId, Optional.empty()))
                .set("version", version.orElse("v2.0"));
    }
}
