package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Key;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A PCI device of the host that is passed through. */
public record HostPci(
        @Doc("The slot, such as `hostpci0`, by which it is matched.") @Key @As(Forms.PciSlot.class)
        String device,

        @Doc("The host's PCI addresses, joined by semicolons; only `root@pam` may set it.")
        @As(PropertyString.Part.class)
        Optional<String> id,

        @Doc("The cluster's mapping of the device.") @As(PropertyString.Part.class)
        Optional<String> mapping,

        @Doc("The type of mediated device to create.") @As(PropertyString.Part.class)
        Optional<String> mdev,

        @Doc("Uses a PCI Express port, which needs a `q35` machine.") @Default("false")
        boolean pcie,

        @Doc("A ROM file below `/usr/share/kvm`.") @As(PropertyString.Part.class)
        Optional<String> romFile,

        @Doc("Shows the device's ROM to the guest.") @Default("false")
        boolean rombar,

        @Doc("Makes it the VM's primary graphics card.") @Default("false")
        boolean xvga)
        implements Checked {

    @Override
    public void check(Problems problems) {
        problems.exactlyOne("id", "mapping");
    }

    public static Set<HostPci> read(Config config) {
        return config.slots("hostpci").stream()
                .map(slot -> read(slot, config.options(slot)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static HostPci read(String slot, Options pci) {
        return new HostPci(
                slot,
                pci.text("host"),
                pci.text("mapping"),
                pci.text("mdev"),
                pci.flag("pcie", false),
                pci.text("romfile"),
                pci.flag("rombar", true),
                pci.flag("x-vga", false));
    }

    public void write(Settings out) {
        out.device(device)
                .set("host", id)
                .set("mapping", mapping)
                .set("mdev", mdev)
                .set("pcie", pcie, false)
                .set("romfile", romFile)
                .set("rombar", rombar, true)
                .set("x-vga", xvga, false);
    }
}
