package dev.purlin.simulator.sdn;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** The addresses that a CIDR stands for. */
record Prefix(BigInteger first, int hostBits, boolean six) {
    static Prefix of(String cidr) {
        String[] parts = cidr.split("/", 2);
        boolean six = cidr.contains(":");
        int hostBits = (six ? 128 : 32) - Integer.parseInt(parts[1]);
        return new Prefix(number(parts[0]).shiftRight(hostBits).shiftLeft(hostBits), hostBits, six);
    }

    /** The text must have passed {@link Formats#isIp}, so that no resolver is asked. */
    static BigInteger number(String ip) {
        try {
            return new BigInteger(1, InetAddress.getByName(ip).getAddress());
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(ip, e);
        }
    }

    boolean contains(String ip) {
        return six == ip.contains(":") && agrees(number(ip), hostBits);
    }

    boolean overlaps(Prefix other) {
        return six == other.six && agrees(other.first, Math.max(hostBits, other.hostBits));
    }

    private boolean agrees(BigInteger address, int ignoredBits) {
        return first.xor(address).bitLength() <= ignoredBits;
    }
}
