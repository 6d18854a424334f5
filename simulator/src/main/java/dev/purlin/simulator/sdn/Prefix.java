package dev.purlin.simulator.sdn;

import dev.purlin.simulator.core.Formats;
import java.math.BigInteger;

/** The addresses that a CIDR stands for. */
record Prefix(BigInteger first, int hostBits, boolean six) {
    static Prefix of(String cidr) {
        String[] parts = cidr.split("/", 2);
        boolean six = cidr.contains(":");
        int hostBits = (six ? 128 : 32) - Integer.parseInt(parts[1]);
        return new Prefix(Formats.number(parts[0]).shiftRight(hostBits).shiftLeft(hostBits), hostBits, six);
    }

    boolean contains(String ip) {
        return six == ip.contains(":") && agrees(Formats.number(ip), hostBits);
    }

    boolean overlaps(Prefix other) {
        return six == other.six && agrees(other.first, Math.max(hostBits, other.hostBits));
    }

    private boolean agrees(BigInteger address, int ignoredBits) {
        return first.xor(address).bitLength() <= ignoredBits;
    }
}
