package dev.purlin.simulator.firewall;

import dev.purlin.simulator.core.Formats;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types of the firewall's parameters. */
final class Notation {
    static final String NAME = "[A-Za-z][A-Za-z0-9_-]+";
    static final String ALIAS = "(dc/|guest/)?" + NAME;
    static final String DIGEST = " digest:string(..64)";

    private static final Map<String, Type> TYPES = Map.of(
            "name", Type.pattern(NAME),
            "level",
                    Type.oneOf(List.of("emerg", "alert", "crit", "err", "warning", "notice", "info", "debug", "nolog")),
            "policy", Type.oneOf(List.of("ACCEPT", "REJECT", "DROP")),
            "network", Type.format("IP address or CIDR network", Notation::isNetwork),
            "member", Type.format("IP address or CIDR network", text -> text.matches(ALIAS) || isNetwork(text)),
            "addresses", Type.format("address list", Notation::isAddressList),
            "ports", Type.format("port list", Notation::isPortList));

    private Notation() {}

    static Schema schema(String fields) {
        return Schema.of(fields, TYPES);
    }

    /** A single host loses its prefix length. */
    static String shortened(String network) {
        return network.replaceFirst(network.contains(":") ? "/128$" : "/32$", "");
    }

    /** The network without its host bits, and an IPv6 one compressed. A plain address stays as it is. */
    static String cleaned(String network) {
        String[] parts = network.split("/", -1);
        if (parts.length == 1) {
            return network;
        }
        try {
            // The text is a checked literal, so no resolver is asked.
            byte[] bytes = InetAddress.getByName(parts[0]).getAddress();
            for (int bit = Integer.parseInt(parts[1]); bit < bytes.length * 8; bit++) {
                bytes[bit / 8] &= (byte) ~(0x80 >> (bit % 8));
            }
            return compressed(InetAddress.getByAddress(bytes).getHostAddress()) + "/" + parts[1];
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(network, e);
        }
    }

    private static String compressed(String address) {
        return Pattern.compile("(^|:)0(:0)+(:|$)")
                .matcher(address)
                .results()
                .max(Comparator.comparingInt(zeros -> zeros.group().length()))
                .map(zeros -> address.substring(0, zeros.start()) + "::" + address.substring(zeros.end()))
                .orElse(address);
    }

    private static boolean isNetwork(String text) {
        String[] parts = text.split("/", 2);
        return Formats.isIp(parts[0])
                && (parts.length == 1
                        || (parts[1].matches("\\d{1,3}")
                                && Integer.parseInt(parts[1]) <= (text.contains(":") ? 128 : 32)));
    }

    private static boolean isAddressList(String text) {
        String[] range = text.split("-", -1);
        return text.matches("|\\+\\S+|" + ALIAS)
                || (range.length == 2 && Stream.of(range).allMatch(Formats::isIp))
                || Stream.of(text.split(",", -1)).allMatch(Notation::isNetwork);
    }

    private static boolean isPortList(String text) {
        return text.isEmpty()
                || (text.split("[,:]", -1).length <= 15
                        && Stream.of(text.split(",", -1)).allMatch(Notation::isPort));
    }

    /** Any word passes for the name of a service. */
    private static boolean isPort(String text) {
        if (!text.matches("\\d{1,5}(:\\d{1,5})?")) {
            return text.matches("[a-z][a-z0-9-]*");
        }
        int[] ends = Stream.of(text.split(":", -1)).mapToInt(Integer::parseInt).toArray();
        return ends[0] <= ends[ends.length - 1] && ends[ends.length - 1] <= 65535;
    }
}
