package dev.purlin.simulator.firewall;

import dev.purlin.simulator.core.ApiError;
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
            "name",
            Type.pattern(NAME),
            "level",
            Type.oneOf(List.of("emerg", "alert", "crit", "err", "warning", "notice", "info", "debug", "nolog")),
            "policy",
            Type.oneOf(List.of("ACCEPT", "REJECT", "DROP")),
            "network",
            Type.format("IP address or CIDR network", Notation::isNetwork),
            "member",
            Type.format("IP address or CIDR network", text -> text.matches(ALIAS) || isNetwork(text)),
            "addresses",
            Type.parsedBy(Notation::version),
            "ports",
            Type.parsedBy(list -> Ports.check(list, false)),
            "ports-or-icmp",
            Type.parsedBy(list -> Ports.check(list, true)),
            "protocol",
            Type.format(name -> name.isEmpty() || Ports.PROTOCOLS.contains(name), "unknown protocol '%s'"),
            "icmp",
            Type.format(name -> name.isEmpty() || Ports.isIcmpType(name), "invalid icmp-type value '%s'"));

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

    /** The IP version of a rule's source or destination, or 0 for a name. It fails if the text is neither. */
    static int version(String list) {
        if (list.matches("|\\+\\S+|" + ALIAS)) {
            ApiError.failIf(
                    list.replaceFirst("^\\+", "").length() > 64,
                    (list.startsWith("+") ? "ipset" : "alias") + " name too long");
            return 0;
        }
        ApiError.failIf(list.endsWith(","), "extraneous commas in list");
        List<String> items = List.of(list.split(",", -1));
        boolean six = items.get(0).contains(":");
        for (String item : items) {
            checkItem(item);
            ApiError.failIf(
                    item.contains(":") != six, "detected mixed ipv4/ipv6 addresses in address list '" + list + "'");
        }
        ApiError.failIf(items.size() > 1 && list.contains("-"), "you can't use a range in a list");
        return six ? 6 : 4;
    }

    /** An address, a range, or a network without host bits. */
    private static void checkItem(String item) {
        String invalid = "invalid IP address: ";
        String[] range = item.split("-", 2);
        if (range.length == 2 && Stream.of(range).allMatch(Formats::isIp)) {
            ApiError.failIf(
                    bits(range[0]).compareTo(bits(range[1])) > 0,
                    invalid + "Begin address is greater than End address " + range[0] + " - " + range[1]);
            return;
        }
        ApiError.failIf(!item.matches("[\\p{XDigit}.:/-]*"), invalid + "Invalid chars in IP " + item);
        ApiError.failIf(!isNetwork(item), invalid + "Invalid IP address " + item);
        String[] parts = item.split("/", 2);
        String bits = bits(parts[0]);
        ApiError.failIf(
                parts.length == 2 && bits.lastIndexOf('1') >= Integer.parseInt(parts[1]),
                invalid + "Invalid prefix " + bits + "/" + parts[parts.length - 1]);
    }

    private static String bits(String address) {
        String digits = Formats.number(address).toString(2);
        return "0".repeat((address.contains(":") ? 128 : 32) - digits.length()) + digits;
    }
}
