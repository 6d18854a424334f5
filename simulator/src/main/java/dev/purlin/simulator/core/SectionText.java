package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** What becomes of a section's texts on their way through a configuration file. */
public final class SectionText {
    private SectionText() {}

    /** Texts lose the spaces around them, and empty ones vanish. Only the keys that are escaped may hold line feeds. */
    public static void store(ObjectNode section, String... escaped) {
        for (String key : Json.keys(section)) {
            if (section.get(key).isTextual()) {
                String text = section.get(key).asText().replaceAll("^ +| +\\z", "");
                ApiError.failIf(
                        !List.of(escaped).contains(key) && text.matches("(?s).*[\r\n].*"),
                        "property contains a line feed");
                if (text.isEmpty()) {
                    section.remove(key);
                } else {
                    section.put(key, text);
                }
            }
        }
    }
}
