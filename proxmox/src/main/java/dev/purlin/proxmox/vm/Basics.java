package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.format.Unescaped;
import dev.purlin.proxmox.guest.Description;
import dev.purlin.proxmox.guest.DnsName;
import dev.purlin.proxmox.guest.Startup;
import dev.purlin.proxmox.guest.Tag;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Hotplug;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.device.Forms;
import java.util.Optional;
import java.util.Set;

/** The options of a {@code VmLegacy} that are one value each. */
record Basics(
        @Doc("The VM's name, which must be a DNS name.") @AutoName @As(DnsName.class)
        String name,

        @Doc(DESCRIPTION) @Shared @As(Description.class) Optional<String> description,
        @Doc(TAGS) @Shared @As(Tag.class) Set<String> tags,
        @Doc("Gives the VM ACPI.") @Shared @Default("true") boolean acpi,

        @Doc("The firmware; `ovmf` is UEFI.") @Shared @Default("seabios") @OneOf({"seabios", "ovmf"})
        String bios,

        @Doc("A snippet that runs around starts and stops; only `root@pam` may set it.") @Shared @As(Forms.FileId.class)
        Optional<String> hookScriptFileId,

        @Doc("The kinds of device that can be changed while the VM runs, such as `network,disk,usb`.")
        @Computed
        @As(Forms.Features.class)
        @Shared
        Optional<String> hotplug,

        @Doc("The keyboard layout of the console.") @Shared @Default("en-us")
        String keyboardLayout,

        @Doc("Further arguments for QEMU; only `root@pam` may set them.") @Shared @As(Unescaped.class)
        Optional<String> kvmArguments,

        @Doc("The machine type, such as `q35`.") @Shared Optional<String> machine,

        @Doc("Starts the VM when its node boots.") @Default("true")
        boolean onBoot,

        @Doc("Makes Proxmox refuse to remove the VM or its disks.") @Shared @Default("false")
        boolean protection,

        @Doc("The SCSI controller.")
        @Shared
        @Default("virtio-scsi-pci")
        @OneOf({"lsi", "lsi53c810", "virtio-scsi-pci", "virtio-scsi-single", "megasas", "pvscsi"})
        String scsiHardware,

        @Doc("The VM's turn when its node starts and stops guests.") @Shared
        Optional<Startup> startup,

        @Doc("Gives the console an absolute pointer.") @Shared @Default("true")
        boolean tabletDevice) {
    static final String DESCRIPTION = "The VM's notes, in Markdown.";
    static final String TAGS = "The VM's tags.";

    Basics observe(Config config) {
        return new Basics(
                config.text("name", ""),
                config.description(),
                Tag.split(config.text("tags", "")),
                config.flag("acpi", true),
                config.text("bios", "seabios"),
                config.text("hookscript"),
                Optional.of(config.text("hotplug", Hotplug.USUAL)),
                config.text("keyboard", "en-us"),
                config.text("args").map(Unescaped::ungarbled),
                config.text("machine")
                        .map(stored -> machine.filter(known -> isPinned(known, stored, config))
                                .orElse(stored)),
                config.flag("onboot", false),
                config.flag("protection", false),
                config.text("scsihw", "lsi"),
                Startup.parse(config.text("startup", "")),
                config.flag("tablet", true));
    }

    /** Proxmox ties the machine of a Windows guest to the current version. */
    private static boolean isPinned(String known, String stored, Config config) {
        String unpinned = stored.replaceFirst("^pc-(q35|i440fx)-[\\d.]+(\\+pve\\d+)?", "$1")
                .replace("i440fx", "pc");
        return config.text("ostype", "").startsWith("w") && unpinned.equals(known);
    }

    void write(Settings out) {
        writeLabels(out, name, description, tags);
        out.set("acpi", acpi, true)
                .set("bios", bios, "seabios")
                .set("hookscript", hookScriptFileId)
                .offer("hotplug", hotplug)
                .set("keyboard", keyboardLayout)
                .set("args", kvmArguments.map(String::strip).map(Unescaped::stored))
                .set("machine", machine)
                .set("onboot", onBoot, false)
                .set("protection", protection, false)
                .set("scsihw", scsiHardware)
                .set("startup", startup.map(Startup::text))
                .set("tablet", tabletDevice, true);
    }

    static void writeLabels(Settings out, String name, Optional<String> description, Set<String> tags) {
        // Tags that differ only in case are the ones that are stored.
        String stored = Tag.join(Tag.split(out.live().text("tags", "")));
        String wanted = Tag.join(tags);
        out.set("name", name)
                .set("description", description.map(Description::stored))
                .set("tags", wanted.equalsIgnoreCase(stored) ? stored : wanted);
    }
}
