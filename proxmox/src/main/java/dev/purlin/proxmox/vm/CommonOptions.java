package dev.purlin.proxmox.vm;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.format.Patterned;
import dev.purlin.proxmox.guest.Description;
import dev.purlin.proxmox.guest.DnsName;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.CpuOptions;
import dev.purlin.proxmox.vm.device.Defaults;
import dev.purlin.proxmox.vm.device.Disc;
import dev.purlin.proxmox.vm.device.Forms;
import dev.purlin.proxmox.vm.device.RngOptions;
import dev.purlin.proxmox.vm.device.VgaOptions;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a {@code Vm} and a cloned VM have in common. */
record CommonOptions(
        @Doc("The VM's ID; by default a free one. A change replaces the VM.") @Computed @Key @As(CommonOptions.Id.class)
        Optional<String> resourceId,

        @Doc("The VM's name, which must be a DNS name.") @AutoName @As(DnsName.class)
        String name,

        @Doc(Basics.DESCRIPTION) @Shared @As(Description.class)
        Optional<String> description,

        @Doc("The CD drives by slot, such as `ide2`. Those that the VM has besides are left alone.")
        Map<String, Disc> cdrom,

        @Doc("The processors.") @Shared Optional<CpuOptions> cpu,
        @Doc("The random number generator.") @Shared Optional<RngOptions> rng,
        @Doc("The display.") @Shared Optional<VgaOptions> vga,

        @Doc(VmHandling.STOP) @Kept @Present @Default("false")
        boolean stopOnDestroy,

        @Doc(VmHandling.PURGE) @Kept @Present @Default("true")
        boolean purgeOnDestroy,

        @Doc("How long Proxmox may take.") @Kept Optional<Timeouts> timeouts)
        implements Checked {

    /** A guest's ID, as text. */
    public static final class Id extends Patterned {
        public Id() {
            super("[1-9]\\d{2,8}", "a number from 100 to 999999999; leave it out to have one chosen");
        }
    }

    @Override
    public void check(Problems problems) {
        new Forms.CdSlot().checkKeys("cdrom", cdrom, problems);
    }

    /** An ID that is not known yet differs from every other. */
    Optional<Integer> wantedId() {
        return resourceId.map(id -> id.matches("\\d{1,9}") ? Integer.parseInt(id) : 0);
    }

    VmHandling handling(boolean migrates, boolean unreferenced) {
        return Defaults.or(timeouts, Timeouts.class).handling(migrates, stopOnDestroy, purgeOnDestroy, unreferenced);
    }

    Optional<Duration> readTimeout() {
        return Timeouts.parse(timeouts.flatMap(Timeouts::read));
    }

    CommonOptions observe(Config config, boolean all) {
        return new CommonOptions(
                Optional.of(Integer.toString(config.id())),
                config.text("name", ""),
                config.description(),
                Disc.read(config, slot -> all || cdrom.containsKey(slot)),
                Defaults.unless(CpuOptions.read(config)),
                RngOptions.read(config),
                VgaOptions.read(config),
                stopOnDestroy,
                purgeOnDestroy,
                timeouts);
    }

    void write(Settings out, Set<String> tags, String entropy) {
        Basics.writeLabels(out, name, description, tags);
        cdrom.forEach((slot, disc) -> disc.write(out, slot));
        Defaults.or(cpu, CpuOptions.class).write(out);
        rng.ifPresent(device -> device.withSource(entropy).write(out));
        vga.ifPresent(device -> device.write(out));
    }
}
