package dev.purlin.proxmox.access;

import dev.purlin.proxmox.format.Patterned;

/** One name. Proxmox takes lists where the API has these, so a separator would grant to several at once. */
public final class Name extends Patterned {
    public Name() {
        super("[^,;\\s\\x00]+", "one name, without commas, semicolons or spaces");
    }
}
