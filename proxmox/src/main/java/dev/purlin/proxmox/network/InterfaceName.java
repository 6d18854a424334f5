package dev.purlin.proxmox.network;

import dev.purlin.kit.format.Format;

/** The name of a network interface, as Proxmox takes it. */
public final class InterfaceName implements Format {
    @Override
    public String canonical(String text) {
        if (text.length() > 20 || !text.matches("[A-Za-z]\\w+([:.]\\d+)?")) {
            throw new IllegalArgumentException(
                    "must be an interface's name such as vmbr1 or eno1.20: 2 to 20 letters, digits and underscores, starting with a letter");
        }
        return text;
    }
}
