package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Power;
import dev.purlin.proxmox.guest.Tag;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.RngOptions;
import java.util.Optional;
import java.util.Set;

@Doc("A virtual machine with a few of its devices. It is never started; `VmLegacy` covers everything.")
@ImportId({"<node>/<VM ID>", "<VM ID>"})
record Vm(
        @Doc("The node that the VM is on. A change migrates it.")
        String nodeName,

        @Doc(Basics.TAGS) @Computed @As(Tag.class) @Shared Set<String> tags,
        @Doc("Makes the VM a template.") @Replaces Optional<Boolean> template,

        @Doc(VmHandling.UNREFERENCED) @Kept @Present @Default("true")
        boolean deleteUnreferencedDisksOnDestroy,

        @Inline CommonOptions common,
        @Inline VmNotes notes)
        implements CommonVmRecord<Vm> {

    @Override
    public Power power() {
        return template.orElse(false) ? Power.TEMPLATE : Power.AS_IT_IS;
    }

    @Override
    public VmHandling handling() {
        return common.handling(true, deleteUnreferencedDisksOnDestroy);
    }

    @Override
    public Vm observe(Guests.Found found, boolean all) {
        Config config = Config.of(found);
        return new Vm(
                found.guest().node(),
                Tag.split(config.text("tags", "")),
                config.flag("template"),
                deleteUnreferencedDisksOnDestroy,
                common.observe(config, all),
                notes.seeing(
                        found,
                        nodeName,
                        found.listing()
                                .filter(row -> row.path("status").asText().equals("running"))
                                .isPresent(),
                        handling()));
    }

    @Override
    public void write(Settings out) {
        common.write(out, tags, RngOptions.USUAL);
    }
}
