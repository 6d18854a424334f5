package dev.purlin.proxmox.format;

import java.util.Locale;

/** A MAC address, in either case. */
public final class MacAddress extends Patterned {
    public MacAddress() {
        super("(\\p{XDigit}{2}(:\\p{XDigit}{2}){5})?", "a MAC address such as BC:24:11:00:00:01");
    }

    @Override
    public String canonical(String text) {
        return super.canonical(text).toUpperCase(Locale.ROOT);
    }
}
