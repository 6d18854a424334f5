package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Problems;
import dev.purlin.kit.text.IpRanges;
import inet.ipaddr.IPAddress;
import java.math.BigInteger;
import java.util.Objects;
import java.util.Optional;

/** A range of IPv4 or IPv6 addresses. */
record Network(IPAddress range) {
    /** Empty if the text is no CIDR. */
    static Optional<Network> of(String cidr) {
        return IpRanges.network(cidr).map(Network::new);
    }

    /** The network of one address; empty if the text is none. */
    static Optional<Network> ofAddress(String text) {
        return IpRanges.address(text).filter(address -> !address.isPrefixed()).map(Network::new);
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

    boolean isIpv4() {
        return range.isIPv4();
    }

    BigInteger first() {
        return range.getValue();
    }

    int hostBits() {
        return range.getBitCount() - Objects.requireNonNullElse(range.getPrefixLength(), range.getBitCount());
    }

    boolean contains(Network other) {
        return range.contains(other.range);
    }

    @Override
    public String toString() {
        return range.toNormalizedString();
    }
}
