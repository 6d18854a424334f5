package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads replies, whose values have whatever type Perl happened to hold them in. */
public final class Loose {
    private static final Set<String> TRUE = Set.of("1", "true", "on", "yes");
    private static final Pattern SEPARATORS = Pattern.compile("[,;\\s\\x00]+");

    private Loose() {}

    /** Empty for a missing, null or empty value. */
    public static Optional<String> text(JsonNode node) {
        return Optional.of(node.asText("")).filter(text -> !text.isEmpty());
    }

    public static boolean flag(JsonNode node) {
        return flag(node.asText(""));
    }

    public static boolean flag(String text) {
        return TRUE.contains(text.toLowerCase(Locale.ROOT));
    }

    /** Zero for what is not a number. */
    public static double number(JsonNode node) {
        double number = node.asDouble();
        return Double.isFinite(number) ? number : 0;
    }

    public static long whole(JsonNode node) {
        return node.isIntegralNumber() ? node.asLong() : (long) number(node);
    }

    /** A list of names, whether it comes as an array, as a text with separators or as the keys of an object. */
    public static List<String> list(JsonNode node) {
        if (node.isObject()) {
            return node.propertyStream().map(Map.Entry::getKey).sorted().toList();
        }
        return node.isArray() ? node.valueStream().map(JsonNode::asText).toList() : list(node.asText(""));
    }

    public static List<String> list(String text) {
        return SEPARATORS.splitAsStream(text).filter(item -> !item.isEmpty()).toList();
    }

    /** The elements of an array parameter, which comes as a lone value when there is one. */
    public static List<JsonNode> items(JsonNode node) {
        if (node.isMissingNode() || node.isNull()) {
            return List.of();
        }
        return node.isArray() ? node.valueStream().toList() : List.of(node);
    }
}
