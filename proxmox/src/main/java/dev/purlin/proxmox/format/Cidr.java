package dev.purlin.proxmox.format;

import dev.purlin.kit.format.Format;
import dev.purlin.kit.text.IpRanges;
import inet.ipaddr.IPAddress;

/** An IPv4 or IPv6 address with a prefix length. */
public final class Cidr implements Format {

    private static final String WANTED =
            "must be an address with a prefix length, such as 192.0.2.10/24 or 2001:db8::10/64";

    @Override
    public String canonical(String text) {
        return IpRanges.address(text)
                .filter(IPAddress::isPrefixed)
                .map(IPAddress::toNormalizedString)
                .orElseThrow(() -> new IllegalArgumentException(WANTED));
    }

    /** The length of an address of this text's family. */
    public static int bits(String text) {
        return text.contains(":") ? 128 : 32;
    }
}
