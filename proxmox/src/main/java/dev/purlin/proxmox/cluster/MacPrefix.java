package dev.purlin.proxmox.cluster;

import dev.purlin.kit.format.Format;
import java.util.Locale;

/** The start of a unicast MAC address, in either case. */
public final class MacPrefix implements Format {
    @Override
    public String canonical(String text) {
        if (!text.matches("(?i)[a-f0-9][02468ace](:[a-f0-9]{2}){0,2}(:[a-f0-9]?)?")) {
            throw new IllegalArgumentException("must be the start of a unicast MAC address, as in BC:24:11");
        }
        return text.toUpperCase(Locale.ROOT);
    }
}
