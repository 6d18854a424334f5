package dev.purlin.proxmox.guest;

import dev.purlin.kit.format.Format;
import java.util.Locale;

/** A MAC address, in either case. */
public final class MacAddress implements Format {
    @Override
    public String canonical(String text) {
        if (!text.isEmpty() && !text.matches("\\p{XDigit}{2}(:\\p{XDigit}{2}){5}")) {
            throw new IllegalArgumentException("must be a MAC address such as BC:24:11:00:00:01");
        }
        return text.toUpperCase(Locale.ROOT);
    }
}
