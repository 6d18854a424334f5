package dev.purlin.proxmox.access;

import dev.purlin.proxmox.format.Patterned;

/** A path in Proxmox's tree of permissions, which ignores doubled, leading and trailing slashes. */
public final class AclPath extends Patterned {
    public AclPath() {
        super("[\\w./-]+", "a path such as /, /vms/100 or /storage/local");
    }

    @Override
    public String canonical(String text) {
        return normal(super.canonical(text));
    }

    static String normal(String path) {
        return "/" + path.replaceAll("/+", "/").replaceAll("^/|/$", "");
    }
}
