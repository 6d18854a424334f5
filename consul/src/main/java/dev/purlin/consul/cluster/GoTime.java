package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Times in the form that programs know from pulumi-consul: {@code 2024-05-01 12:00:00.5 +0000 UTC}. */
final class GoTime {
    private static final DateTimeFormatter FORM = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern(" Z ")
            .appendOffset("+HHMM", "UTC")
            .toFormatter(Locale.ROOT);

    private GoTime() {}

    /** A copy of the object with these RFC 3339 fields rewritten. */
    static JsonNode in(JsonNode object, String... fields) {
        ObjectNode copy = object.deepCopy();
        for (String field : fields) {
            String time = object.path(field).asText("");
            if (!time.isEmpty()) {
                copy.put(field, FORM.format(OffsetDateTime.parse(time)));
            }
        }
        return copy;
    }
}
