package dev.purlin.simulator.core;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The named types that every schema may use. A family passes its own to {@link Schema#of(String, Map)}. */
public final class Formats {
    private static final String OCTET = "(25[0-5]|(2[0-4]|1\\d|[1-9])?\\d)";
    private static final Pattern IPV4 = Pattern.compile("(" + OCTET + "\\.){3}" + OCTET);
    private static final String LABEL = "[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?";
    private static final String DNS_NAME = "(" + LABEL + "\\.)*" + LABEL;
    private static final String NAME = "[A-Za-z0-9._-]+";
    private static final String REALM = "[A-Za-z]" + NAME;
    private static final String USER = "(?U:[^\\s:/]+)@" + REALM;
    private static final String MAILBOX = "(?U:[\\w+~-]+(\\.[\\w+~-]+)*)";
    private static final String EMAIL = MAILBOX + "@[a-zA-Z0-9-]+(\\.[a-zA-Z0-9-]+)*";
    private static final String STORAGE = "(?i)[a-z][a-z0-9._-]*[a-z0-9]";

    static final Map<String, Type> NAMED = Map.ofEntries(
            Map.entry("string", Type.STRING),
            Map.entry("bool", Type.BOOLEAN),
            Map.entry("int", Type.INTEGER),
            Map.entry("num", Type.NUMBER),
            Map.entry(
                    "pve-vmid",
                    Type.INTEGER.andFormat(
                            id -> id.matches("[1-9]\\d{2,8}"), "value does not look like a valid VM ID")),
            tested("ip", "IP address", Formats::isIp),
            tested("ipv4", "IPv4 address", Formats::isIpv4),
            tested("ipv6", "IPv6 address", Formats::isIpv6),
            tested("CIDR", "CIDR network", text -> isCidr4(text) || isCidr6(text)),
            tested("CIDRv4", "IPv4 CIDR network", Formats::isCidr4),
            tested("CIDRv6", "IPv6 CIDR network", Formats::isCidr6),
            Map.entry(
                    "address",
                    Type.format(text -> isIp(text) || isDnsName(text), "value does not look like a valid address: %s")),
            matched("dns-name", "DNS name", DNS_NAME),
            matched("mac-addr", "unicast MAC address", "(?i)[a-f0-9][02468ace](:[a-f0-9]{2}){5}"),
            matched("email", "email address", EMAIL),
            matched("email-opt", "email address", "|" + EMAIL),
            matched("email-or-username", "email address or user name", EMAIL + "|" + MAILBOX),
            matched("disk-size", "disk size: %s", "\\d+(\\.\\d+)?([KMGT](iB)?)?"),
            matched("pve-node", "node name", LABEL),
            matched("pve-realm", "realm", REALM),
            worded("urlencoded", "[-%a-zA-Z0-9_.!~*'()]*", "invalid urlencoded string: %s"),
            worded("pve-configid", "(?i)[a-z][a-z0-9_-]+", "invalid configuration ID '%s'"),
            worded("pve-bridge-id", "[-.\\w]+", "invalid bridge ID '%s'"),
            worded("pve-iface", "(?i)[a-z][a-z0-9_]{1,20}([:.]\\d+)?", "invalid network interface name '%s'"),
            worded("pve-tag", "(?i)[a-z0-9_][a-z0-9_+.-]*", "invalid characters in tag"),
            worded("pve-volume-id", STORAGE + ":.+", "unable to parse volume ID '%s'"),
            worded("pve-tokenid", USER + "!" + REALM, "value '%s' does not look like a valid token ID"),
            worded("pve-groupid", NAME, "group name '%s' contains invalid characters"),
            worded("pve-roleid", NAME, "role name '%s' contains invalid characters"),
            Map.entry("pve-storage-id", id("storage")),
            Map.entry("acme-plugin-id", id("ACME plugin")),
            Map.entry("pve-userid", Type.parsedBy(Formats::checkUser)),
            Map.entry(
                    "pve-poolid",
                    Type.format(
                                    text -> !text.matches("([^/]*/){3}.*[^/].*"),
                                    "pool name '%s' nested too deeply (max levels = 3)")
                            .andFormat(
                                    text -> text.matches(NAME + "(/" + NAME + ")*"),
                                    "pool name '%s' contains invalid characters")));

    private Formats() {}

    private static Type id(String noun) {
        return Type.format(text -> text.length() >= 2, noun + " ID '%s' cannot be shorter than 2 characters")
                .andFormat(text -> text.matches(STORAGE), noun + " ID '%s' contains illegal characters");
    }

    private static void checkUser(String name) {
        long length = name.codePoints().count();
        ApiError.failIf(length < 3, "user name '" + name + "' is too short");
        ApiError.failIf(length > 64, "user name '" + name + "' is too long (" + length + " > 64)");
        ApiError.failIf(!name.matches(USER), "value '" + name + "' does not look like a valid user name");
    }

    public static boolean isDnsName(String text) {
        return text.matches(DNS_NAME);
    }

    public static boolean isIp(String text) {
        return isIpv4(text) || isIpv6(text);
    }

    public static boolean isIpv4(String text) {
        return IPV4.matcher(text).matches();
    }

    public static boolean isIpv6(String text) {
        int tail = text.lastIndexOf(':') + 1;
        String hex = isIpv4(text.substring(tail)) ? text.substring(0, tail) + "0:0" : text;
        String[] halves = hex.split("::", -1);
        List<String> groups = Stream.of(halves)
                .filter(half -> !half.isEmpty())
                .flatMap(half -> Stream.of(half.split(":", -1)))
                .toList();
        return groups.stream().allMatch(group -> group.matches("\\p{XDigit}{1,4}"))
                && (halves.length == 1 ? groups.size() == 8 : halves.length == 2 && groups.size() < 8);
    }

    /** The text must have passed {@link #isIp}, so that no resolver is asked. */
    public static BigInteger number(String ip) {
        try {
            return new BigInteger(1, InetAddress.getByName(ip).getAddress());
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(ip, e);
        }
    }

    public static boolean isCidr4(String text) {
        return isCidr(text, Formats::isIpv4, 32);
    }

    public static boolean isCidr6(String text) {
        return isCidr(text, Formats::isIpv6, 128);
    }

    private static boolean isCidr(String text, Predicate<String> address, int bits) {
        String[] parts = text.split("/", -1);
        int prefix = parts.length == 2 && parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) : -1;
        return prefix > 7 && prefix <= bits && address.test(parts[0]);
    }

    private static Map.Entry<String, Type> matched(String name, String noun, String regex) {
        return tested(name, noun, Pattern.compile(regex).asMatchPredicate());
    }

    private static Map.Entry<String, Type> worded(String name, String regex, String complaint) {
        return Map.entry(name, Type.format(Pattern.compile(regex).asMatchPredicate(), complaint));
    }

    private static Map.Entry<String, Type> tested(String name, String noun, Predicate<String> test) {
        return Map.entry(name, Type.format(noun, test));
    }
}
