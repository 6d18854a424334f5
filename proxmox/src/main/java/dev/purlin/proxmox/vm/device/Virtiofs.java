package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.List;

/** A directory of the host that is shared with the guest. */
public record Virtiofs(
        @Doc("The cluster's mapping of the directory, which is also its mount tag.") @As(PropertyString.Part.class)
        String mapping,

        @Doc("How the guest caches it.") @Default("auto") @OneOf({"auto", "always", "metadata", "never"})
        String cache,

        @Doc("Passes the guest's direct I/O on to the host.") @Default("false")
        boolean directIo,

        @Doc("Supports POSIX ACLs.") @Default("false") boolean exposeAcl,

        @Doc("Supports extended attributes.") @Default("false")
        boolean exposeXattr) {

    public static List<Virtiofs> read(Config config) {
        return config.slots("virtiofs").stream()
                .map(config::options)
                .map(share -> new Virtiofs(
                        share.text("dirid", ""),
                        share.text("cache", "auto"),
                        share.flag("direct-io", false),
                        share.flag("expose-acl", false),
                        share.flag("expose-xattr", false)))
                .toList();
    }

    public void write(Settings out, int position) {
        out.device(out.slot("virtiofs", position))
                .set("dirid", mapping)
                .set("cache", cache, "auto")
                .set("direct-io", directIo, false)
                .set("expose-acl", exposeAcl, false)
                .set("expose-xattr", exposeXattr, false);
    }
}
