package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A configuration file of named sections, such as {@code storage.cfg}. {@link SectionRoutes} serves one. */
public final class Sections {
    private final Map<String, ObjectNode> entries = new TreeMap<>();
    private final Function<String, ApiError> missing;

    /** The text of the 500 for a missing section, with {@code %s} for its ID. */
    public Sections(String missing) {
        this(id -> ApiError.failure(missing.replace("%s", id)));
    }

    public Sections(Function<String, ApiError> missing) {
        this.missing = missing;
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

    public void put(String id, ObjectNode section) {
        entries.put(id, section);
    }

    /** It covers the whole file. */
    public String digest() {
        return Digest.of(entries);
    }
}
