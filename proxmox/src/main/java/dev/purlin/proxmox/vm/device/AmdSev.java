package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** Memory encryption on AMD hosts. */
public record AmdSev(
        @Doc("The generation of SEV.") @Default("std") @OneOf({"std", "es", "snp"}) @Shared
        String type,

        @Doc("Lets the guest run on a host with simultaneous multithreading.") @Default("true") @Shared
        boolean allowSmt,

        @Doc("Adds the kernel's hashes to the firmware, for a measured launch.") @Default("false") @Shared
        boolean kernelHashes,

        @Doc("Forbids debugging the guest.") @Default("false") @Shared
        boolean noDebug,

        @Doc("Forbids sharing keys with other guests.") @Default("false") @Shared
        boolean noKeySharing) {

    public static Optional<AmdSev> read(Config config) {
        return config.device("amd-sev")
                .map(sev -> new AmdSev(
                        sev.text("type", "std"),
                        sev.flag("allow-smt", true),
                        sev.flag("kernel-hashes", false),
                        sev.flag("no-debug", false),
                        sev.flag("no-key-sharing", false)));
    }

    public void write(Settings out) {
        out.device("amd-sev")
                .set("type", type)
                .set("allow-smt", allowSmt, true)
                .set("kernel-hashes", kernelHashes, false)
                .set("no-debug", noDebug, false)
                .set("no-key-sharing", noKeySharing, false);
    }
}
