package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A configuration file of named sections, such as {@code storage.cfg}. {@link SectionRoutes} serves one. */
public final class Sections {
    private final Map<String, ObjectNode> entries = new TreeMap<>();
    private final Function<String, ApiError> missing;
    private Set<String> escaped = Set.of();
    private Set<String> encoded = Set.of();
    private final Map<String, Integer> limits = new HashMap<>(Map.of("comment", 4096, "description", 4096));

    /** The text of the 500 for a missing section, with {@code %s} for its ID. */
    public Sections(String missing) {
        this(id -> ApiError.failure(missing.replace("%s", id)));
    }

    public Sections(Function<String, ApiError> missing) {
        this.missing = missing;
    }

    /** Names the keys whose texts the file holds percent-escaped, so that any character survives. */
    public Sections escaping(String... keys) {
        escaped = Set.of(keys);
        return this;
    }

    /** Names the keys that the file holds in Base64, so that nothing of them is lost. */
    public Sections encoding(String... keys) {
        encoded = Set.of(keys);
        return this;
    }

    /** A text that is longer than this in the file, as escaping and UTF-8 can make it, is lost without an error. */
    public Sections limiting(String key, int length) {
        limits.put(key, length);
        return this;
    }

    /** The live sections by ID, in order. A section does not hold its own ID. */
    public Map<String, ObjectNode> all() {
        return entries;
    }

    public boolean has(String id) {
        return entries.containsKey(id);
    }

    /** The live section, or the error for a missing one. */
    public ObjectNode get(String id) {
        return Optional.ofNullable(entries.get(id)).orElseThrow(() -> missing.apply(id));
    }

    /** Stores the section as a later read finds it: texts trimmed, empty ones gone, and all as {@link FileText} says. */
    public void put(String id, ObjectNode section) {
        for (String key : Json.keys(section.deepCopy().remove(encoded))) {
            JsonNode value =
                    mapTexts(section.get(key), escaped.contains(key) ? FileText::withoutSpaces : FileText::trimmed);
            // These two keys are written only if Perl takes them for true.
            boolean unwritten =
                    key.matches("comment|disable") && section.get(key).asText().equals("0");
            if (unwritten || value.equals(Json.of("")) || (value.isArray() && value.isEmpty())) {
                section.remove(key);
            } else {
                section.set(key, value);
            }
        }
        entries.put(id, section);
        if (FileText.isWide(plain(section).toString())) {
            for (ObjectNode entry : entries.values()) {
                plain(entry).forEachEntry((key, value) -> entry.set(key, mapTexts(value, FileText::garbled)));
                dropLong(entry);
            }
        }
        dropLong(section);
    }

    private void dropLong(ObjectNode section) {
        limits.forEach((key, limit) -> {
            String text = section.path(key).asText();
            if ((escaped.contains(key) ? FileText.escapedLength(text) : text.length()) > limit) {
                section.remove(key);
            }
        });
    }

    /** No value may have a line break, not even one that would be escaped. */
    public static void refuseLineFeeds(ObjectNode values) {
        values.forEach(
                value -> ApiError.failIf(value.asText().matches("(?s).*[\r\n].*"), "property contains a line feed"));
    }

    private ObjectNode plain(ObjectNode section) {
        return section.deepCopy().remove(escaped).remove(encoded);
    }

    private static JsonNode mapTexts(JsonNode value, UnaryOperator<String> change) {
        if (value.isArray()) {
            return Json.of(
                    value.valueStream().map(item -> mapTexts(item, change)).filter(item -> !item.equals(Json.of(""))));
        }
        return value.isTextual() ? Json.of(change.apply(value.asText())) : value;
    }

    /** It covers the whole file. */
    public String digest() {
        return Digest.of(entries);
    }
}
