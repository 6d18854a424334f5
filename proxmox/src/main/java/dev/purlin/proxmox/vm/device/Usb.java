package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.List;
import java.util.Optional;

/** A USB device of the host that is passed through. */
public record Usb(
        @Doc("The device as `vendor:product`, its port, or `spice`; only `root@pam` may name a real one.")
        @As(PropertyString.Part.class)
        Optional<String> host,

        @Doc("The cluster's mapping of the device.") @As(PropertyString.Part.class)
        Optional<String> mapping,

        @Doc("Attaches it to a USB 3 port.") @Default("false")
        boolean usb3)
        implements Checked {

    @Override
    public void check(Problems problems) {
        problems.exactlyOne("host", "mapping");
    }

    public static List<Usb> read(Config config) {
        return config.slots("usb").stream()
                .map(config::options)
                .map(usb -> new Usb(usb.text("host"), usb.text("mapping"), usb.flag("usb3", false)))
                .toList();
    }

    public void write(Settings out, int position) {
        out.device(out.slot("usb", position))
                .set("host", host)
                .set("mapping", mapping)
                .set("usb3", usb3, false);
    }
}
