package dev.purlin.proxmox.network;

import dev.purlin.proxmox.format.Patterned;

/** The name of a network interface, as Proxmox takes it. */
public final class InterfaceName extends Patterned {
    public InterfaceName() {
        super(
                "(?!.{21})[A-Za-z]\\w+([:.]\\d+)?",
                "an interface's name such as vmbr1 or eno1.20: 2 to 20 letters, digits and underscores, starting with a letter");
    }
}
