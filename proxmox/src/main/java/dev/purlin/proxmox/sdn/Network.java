package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Problems;
import dev.purlin.proxmox.format.IpAddress;
import java.math.BigInteger;
import java.util.Optional;
import java.util.StringJoiner;

/** A range of IPv4 or IPv6 addresses. */
record Network(BigInteger first, int hostBits, boolean isIpv4) {
    /** Empty if the text is no CIDR. */
    static Optional<Network> of(String cidr) {
        String[] parts = cidr.split("/", -1);
        if (parts.length != 2 || !parts[1].matches("\\d{1,3}")) {
            return Optional.empty();
        }
        int length = Integer.parseInt(parts[1]);
        return ofAddress(parts[0])
                .filter(host -> length <= host.bits())
                .map(host -> host.widened(host.bits() - length));
    }

    /** The network of one address; empty if the text is none. */
    static Optional<Network> ofAddress(String text) {
        try {
            String plain = new IpAddress().canonical(text);
            boolean four = !plain.contains(":");
            BigInteger number = BigInteger.ZERO;
            for (String part : plain.split("[.:]", -1)) {
                number = number.shiftLeft(four ? 8 : 16).add(new BigInteger(part, four ? 10 : 16));
            }
            return Optional.of(new Network(number, 0, four));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Refuses an address or a network of the other IP version. */
    static void checkVersion(Problems problems, String property, Optional<String> text, int version) {
        if (text.filter(given -> !given.isEmpty() && given.contains(":") != (version == 6))
                .isPresent()) {
            problems.add(property, "must be IPv" + version);
        }
    }

    /** Whether two CIDRs have an address in common. */
    static boolean overlap(Optional<String> one, Optional<String> other) {
        return one.flatMap(Network::of)
                .flatMap(a -> other.flatMap(Network::of).filter(b -> a.contains(b) || b.contains(a)))
                .isPresent();
    }

    boolean contains(Network other) {
        return other.hostBits <= hostBits && equals(other.widened(hostBits));
    }

    private Network widened(int toHostBits) {
        return new Network(first.shiftRight(toHostBits).shiftLeft(toHostBits), toHostBits, isIpv4);
    }

    private int bits() {
        return isIpv4 ? 32 : 128;
    }

    @Override
    public String toString() {
        int width = isIpv4 ? 8 : 16;
        var parts = new StringJoiner(isIpv4 ? "." : ":", "", "/" + (bits() - hostBits));
        for (int shift = bits() - width; shift >= 0; shift -= width) {
            parts.add(Integer.toString(first.shiftRight(shift).intValue() & ((1 << width) - 1), isIpv4 ? 10 : 16));
        }
        return parts.toString();
    }
}
