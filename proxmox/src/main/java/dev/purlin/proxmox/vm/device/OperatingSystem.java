package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;

/** The guest's operating system, for which Proxmox tunes the VM. */
public record OperatingSystem(
        @Doc("The kind of system; `l26` is any current Linux.")
        @Default("other")
        @OneOf({
            "l24", "l26", "other", "solaris", "w2k", "w2k3", "w2k8", "win7", "win8", "win10", "win11", "wvista", "wxp"
        })
        @Shared
        String type) {

    public static OperatingSystem read(Config config) {
        return new OperatingSystem(config.text("ostype", "other"));
    }

    public void write(Settings out) {
        out.set("ostype", type);
    }
}
