package dev.purlin.proxmox.vm;

import dev.purlin.kit.Operation;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Tag;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.device.CpuOptions;
import dev.purlin.proxmox.vm.device.Defaults;
import dev.purlin.proxmox.vm.device.Disc;
import dev.purlin.proxmox.vm.device.RngOptions;
import dev.purlin.proxmox.vm.device.VgaOptions;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Doc("Looks up a virtual machine with its processors, display and CD drives.")
record GetVm(
        @Doc("The VM's ID.") int id,
        @Doc("The node that it is on.") String nodeName,
        @Doc("How long Proxmox may take.") Optional<Limit> timeouts,
        @Inline Overwritten overwritten) {

    /** The 7.x SDKs can send these too, and get the VM's own values back. */
    record Overwritten(
            @Unlisted Optional<String> name,
            @Unlisted Optional<String> description,
            @Unlisted Set<String> tags,
            @Unlisted Optional<Boolean> template,
            @Unlisted Optional<CpuOptions> cpu,
            @Unlisted Optional<RngOptions> rng,
            @Unlisted Optional<VgaOptions> vga) {}

    record Limit(
            @Doc("How long the look-up may take.") @As(GoDuration.class)
            Optional<String> read) {}

    record Result(
            @Doc("The VM's name.") String name,
            @Doc(Basics.DESCRIPTION) String description,
            @Doc(Basics.TAGS) Set<String> tags,
            @Doc("`running` or `stopped`.") String status,
            @Doc("Whether it is a template.") boolean template,
            @Doc("The CD drives by slot.") Map<String, Disc> cdrom,
            @Doc("The processors.") Optional<CpuOptions> cpu,
            @Doc("The random number generator.") Optional<RngOptions> rng,
            @Doc("The display.") Optional<VgaOptions> vga) {}

    static Result lookUp(Proxmox proxmox, GetVm query) {
        Timeouts.parse(query.timeouts.flatMap(Limit::read)).ifPresent(Operation.current()::stopAfter);
        Guests.Found found = GetVmLegacy.find(proxmox, query.id, query.nodeName);
        Config config = Config.of(found);
        return new Result(
                config.text("name", ""),
                config.description().orElse(""),
                Tag.split(config.text("tags", "")),
                found.guest().status().path("status").asText(),
                config.flag("template", false),
                Disc.read(config, slot -> true),
                Optional.of(CpuOptions.read(config)),
                Optional.of(Defaults.or(RngOptions.read(config), RngOptions.class)),
                Optional.of(Defaults.or(VgaOptions.read(config), VgaOptions.class)));
    }
}
