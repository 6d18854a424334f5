package dev.purlin.proxmox.access;

import dev.purlin.kit.format.Format;

/** A path in Proxmox's tree of permissions, which ignores doubled, leading and trailing slashes. */
public final class AclPath implements Format {
    @Override
    public String canonical(String text) {
        if (!text.matches("[\\w./-]+")) {
            throw new IllegalArgumentException("must be a path such as /, /vms/100 or /storage/local");
        }
        return normal(text);
    }

    static String normal(String path) {
        return "/" + path.replaceAll("/+", "/").replaceAll("^/|/$", "");
    }
}
