package dev.purlin.simulator.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * What becomes of text in a configuration file that does not escape it. Perl writes a file in Latin-1 if it can and
 * else in UTF-8, and always reads it as Latin-1. So one wide character garbles every other text in the file too.
 */
public final class FileText {
    private FileText() {}

    /** Whether the text has a character that Latin-1 lacks. */
    public static boolean isWide(String text) {
        return text.chars().anyMatch(character -> character > 0xff);
    }

    /** The text's UTF-8, read as Latin-1. */
    public static String garbled(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    public static String ungarbled(String text) {
        return new String(text.getBytes(ISO_8859_1), UTF_8);
    }

    /** The text as it is read back from a file that holds nothing else. */
    public static String reread(String text) {
        return isWide(text) ? garbled(text) : text;
    }

    /** Without the ASCII white space around it. */
    public static String trimmed(String text) {
        return text.replaceAll("^\\s+|\\s+\\z", "");
    }

    /** Its length once control characters, {@code %}, {@code :} and all beyond ASCII are percent-escaped. */
    public static int escapedLength(String text) {
        return garbled(text).replaceAll("[^ -~]|[%:]", "%00").length();
    }

    /** A text that is kept as escaped comment lines: each reads back with its line end, and last empty ones are lost. */
    public static String asComment(String text) {
        return text.matches("0|\n*") ? "" : text.replaceFirst("\n*\\z", "\n");
    }

    /** Trims the end of the text's UTF-8. Perl may take the last byte of a letter such as à for white space. */
    public static String withoutLastBytes(String text, String whiteSpace) {
        return ungarbled(garbled(text).replaceFirst(whiteSpace + "+\\z", ""));
    }

    /** For a text that is percent-escaped in its file, which leaves only spaces to be lost. */
    public static String withoutSpaces(String text) {
        return text.replaceAll("^ +| +\\z", "");
    }
}
