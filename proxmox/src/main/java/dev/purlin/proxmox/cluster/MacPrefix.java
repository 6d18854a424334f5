package dev.purlin.proxmox.cluster;

import dev.purlin.proxmox.format.Patterned;
import java.util.Locale;

/** The start of a unicast MAC address, in either case. */
public final class MacPrefix extends Patterned {
    public MacPrefix() {
        super(
                "(?i)[a-f0-9][02468ace](:[a-f0-9]{2}){0,2}(:[a-f0-9]?)?",
                "the start of a unicast MAC address, as in BC:24:11");
    }

    @Override
    public String canonical(String text) {
        return super.canonical(text).toUpperCase(Locale.ROOT);
    }
}
