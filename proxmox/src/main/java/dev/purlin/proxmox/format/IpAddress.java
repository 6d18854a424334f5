package dev.purlin.proxmox.format;

import dev.purlin.kit.format.Format;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An IPv4 or IPv6 address, the latter perhaps with a zone. Reading one never asks a resolver. */
public final class IpAddress implements Format {
    private static final String OCTET = "(25[0-5]|(?:2[0-4]|1\\d|[1-9])?\\d)";
    private static final Pattern V4 = Pattern.compile(String.join("\\.", OCTET, OCTET, OCTET, OCTET));
    private static final Pattern GROUP = Pattern.compile("\\p{XDigit}{1,4}");
    private static final int GROUPS = 8;

    @Override
    public String canonical(String text) {
        return parse(text)
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "must be an IPv4 or IPv6 address such as 192.0.2.10, with no prefix length, port or leading zeros"));
    }

    /** The spelling that all spellings of the address share; empty if the text is no address. */
    public static Optional<String> parse(String text) {
        if (V4.matcher(text).matches()) {
            return Optional.of(text);
        }
        String zone = text.matches("[^%]+%\\S+") ? text.substring(text.indexOf('%')) : "";
        String[] halves =
                withoutDots(text.substring(0, text.length() - zone.length())).split("::", -1);
        List<String> head = groups(halves[0]);
        List<String> tail = halves.length == 2 ? groups(halves[1]) : List.of();
        int omitted = GROUPS - head.size() - tail.size();
        if (halves.length > 2 || (halves.length == 2 ? omitted < 1 : omitted != 0)) {
            return Optional.empty();
        }
        List<String> all = Stream.of(head, Collections.nCopies(omitted, "0"), tail)
                .flatMap(List::stream)
                .toList();
        return all.stream().allMatch(GROUP.asMatchPredicate())
                ? Optional.of(all.stream()
                        .map(group -> Integer.toHexString(Integer.parseInt(group, 16)))
                        .collect(Collectors.joining(":", "", zone)))
                : Optional.empty();
    }

    public static boolean isLoopback(String text) {
        return parse(text)
                .filter(address -> address.startsWith("127.") || address.equals("0:0:0:0:0:0:0:1"))
                .isPresent();
    }

    /** The last two groups may be written as an IPv4 address. */
    private static String withoutDots(String text) {
        int last = text.lastIndexOf(':') + 1;
        Matcher v4 = V4.matcher(text.substring(last));
        if (!v4.matches()) {
            return text;
        }
        Object[] octets = IntStream.rangeClosed(1, 4)
                .mapToObj(i -> Integer.valueOf(v4.group(i)))
                .toArray();
        return text.substring(0, last) + "%x%02x:%x%02x".formatted(octets);
    }

    private static List<String> groups(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(":", -1));
    }
}
