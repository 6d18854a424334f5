package dev.purlin.kit.format;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;

/** An instant in RFC 3339 form, with any offset and precision. */
public final class Timestamp implements Format {
    @Override
    public String canonical(String text) {
        return parse(text).toString();
    }

    public static Instant parse(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("must be an RFC 3339 time, such as 2030-01-31T12:00:00Z", e);
        }
    }
}
