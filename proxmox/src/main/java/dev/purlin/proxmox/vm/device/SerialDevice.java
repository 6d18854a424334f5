package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.List;

/** A serial port. */
public record SerialDevice(
        @Doc("`socket`, or a device of the host, which only `root@pam` may name.")
        @Default("socket")
        @As(Forms.SerialPort.class)
        String device) {

    public static List<SerialDevice> read(Config config) {
        return config.slots("serial").stream()
                .map(slot -> new SerialDevice(config.text(slot, "")))
                .toList();
    }

    public void write(Settings out, int position) {
        out.set(out.slot("serial", position), device);
    }
}
