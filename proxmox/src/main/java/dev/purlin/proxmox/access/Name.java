package dev.purlin.proxmox.access;

import dev.purlin.kit.format.Format;

/** One name. Proxmox takes lists where the API has these, so a separator would grant to several at once. */
public final class Name implements Format {
    @Override
    public String canonical(String text) {
        if (!text.matches("[^,;\\s\\x00]+")) {
            throw new IllegalArgumentException("must be one name, without commas, semicolons or spaces");
        }
        return text;
    }
}
