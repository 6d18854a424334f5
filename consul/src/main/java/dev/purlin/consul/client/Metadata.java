package dev.purlin.consul.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.Problems;
import dev.purlin.kit.value.PropertyPath;
import java.util.Map;
import java.util.Optional;

/** Consul's limits on labels and short descriptions, which are the same wherever it has any. */
public final class Metadata {
    public static final int MOST_ENTRIES = 64;

    private static final int LONGEST_KEY = 128;
    private static final int LONGEST_TEXT = 512;

    private Metadata() {}

    /** For the labels of config entries and intentions, whose keys may hold any character. */
    public static void checkSizes(Problems problems, String property, Map<String, String> meta) {
        if (meta.size() > MOST_ENTRIES) {
            problems.add(property, "must have at most " + MOST_ENTRIES + " entries");
        }
        meta.forEach((key, value) -> {
            PropertyPath path = PropertyPath.ROOT.at(property).at(key);
            if (key.getBytes(UTF_8).length > LONGEST_KEY) {
                problems.add(path, "needs a key of at most " + LONGEST_KEY + " bytes");
            }
            checkText(problems, path, value);
        });
    }

    /** For the labels of services, queries and peerings. */
    public static void check(Problems problems, String property, Map<String, String> meta) {
        checkSizes(problems, property, meta);
        meta.keySet().stream()
                .filter(key -> !key.matches("[\\w-]+"))
                .forEach(key -> problems.add(
                        PropertyPath.ROOT.at(property).at(key), "needs a key of letters, digits, - and _"));
    }

    public static void checkDescription(Problems problems, Optional<String> description) {
        checkText(problems, PropertyPath.ROOT.at("description"), description.orElse(""));
    }

    private static void checkText(Problems problems, PropertyPath path, String text) {
        if (text.getBytes(UTF_8).length > LONGEST_TEXT) {
            problems.add(path, "must be at most " + LONGEST_TEXT + " bytes long");
        }
    }
}
