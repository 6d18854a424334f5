package dev.purlin.proxmox.format;

import dev.purlin.kit.format.Format;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An IPv4 or IPv6 address with a prefix length. */
public final class Cidr implements Format {
    private static final Pattern FORM = Pattern.compile("([^/%]+)/(\\d{1,3})");
    private static final String WANTED =
            "must be an address with a prefix length, such as 192.0.2.10/24 or 2001:db8::10/64";

    @Override
    public String canonical(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > bits(text)) {
            throw new IllegalArgumentException(WANTED);
        }
        String address = IpAddress.parse(parts.group(1)).orElseThrow(() -> new IllegalArgumentException(WANTED));
        return address + "/" + Integer.parseInt(parts.group(2));
    }

    /** The length of an address of this text's family. */
    public static int bits(String text) {
        return text.contains(":") ? 128 : 32;
    }
}
