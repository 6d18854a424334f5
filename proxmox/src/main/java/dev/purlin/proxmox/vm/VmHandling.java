package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.guest.Handling;
import dev.purlin.proxmox.vm.config.Config;
import java.time.Duration;

/** The properties of a {@code VmLegacy} that say how it is handled. */
record VmHandling(
        @Doc("Migrates the VM when `nodeName` changes, instead of replacing it.") @Kept @Default("false")
        boolean migrate,

        @Doc("Reboots the VM once after it is created.") @Kept @Default("false")
        boolean reboot,

        @Doc("Reboots the VM when a change needs that; otherwise the change stays pending.") @Kept @Default("true")
        boolean rebootAfterUpdate,

        @Doc(STOP) @Kept @Default("false") boolean stopOnDestroy,
        @Doc(PURGE) @Kept @Default("true") boolean purgeOnDestroy,
        @Doc(UNREFERENCED) @Kept @Default("true") boolean deleteUnreferencedDisksOnDestroy,

        @Doc("Seconds to wait for the clone.") @Kept @Default("1800") @Range(min = 1)
        int timeoutClone,

        @Doc("Seconds to wait for the VM, or for new disks, to be created.") @Kept @Default("1800") @Range(min = 1)
        int timeoutCreate,

        @Doc("Seconds to wait for a migration.") @Kept @Default("1800") @Range(min = 1)
        int timeoutMigrate,

        @Doc("Seconds to wait for a disk to be moved.")
        @Obsolete("Use the `customTimeouts` resource option to shorten an update.")
        @Kept
        @Default("1800")
        @Range(min = 1)
        int timeoutMoveDisk,

        @Doc("Seconds to wait for a reboot.") @Kept @Default("1800") @Range(min = 1)
        int timeoutReboot,

        @Doc("Seconds that a guest with an agent gets to shut down before it is stopped.")
        @Kept
        @Default("1800")
        @Range(min = 1)
        int timeoutShutdownVm,

        @Doc("Seconds to wait for a start.") @Kept @Default("1800") @Range(min = 1)
        int timeoutStartVm,

        @Doc("Seconds to wait for a stop, and that a guest without an agent gets to shut down.")
        @Kept
        @Default("300")
        @Range(min = 1)
        int timeoutStopVm)
        implements Handling {
    static final String STOP = "Stops the VM at once before destroying it, instead of shutting it down.";
    static final String PURGE =
            "Takes the VM out of backup jobs, replication and high availability when it is destroyed.";
    static final String UNREFERENCED =
            "Also destroys the volumes that bear the VM's ID but are not in its configuration.";

    @Override
    public Duration limit(Work work) {
        return Duration.ofSeconds(
                switch (work) {
                    case CREATE, RESIZE -> timeoutCreate;
                    case CLONE -> timeoutClone;
                    case MIGRATE -> timeoutMigrate;
                    case MOVE -> timeoutMoveDisk;
                    case START -> timeoutStartVm;
                    case DESTROY -> Math.max(timeoutStopVm, timeoutShutdownVm);
                });
    }

    /** Without an agent the request goes by ACPI, which a guest may ignore, so it gets less time. */
    Duration shutdownTime(Config config) {
        return Duration.ofSeconds(hasAgent(config) ? timeoutShutdownVm : Math.min(timeoutShutdownVm, timeoutStopVm));
    }

    static boolean hasAgent(Config config) {
        return config.options("agent").flag("enabled", false);
    }
}
