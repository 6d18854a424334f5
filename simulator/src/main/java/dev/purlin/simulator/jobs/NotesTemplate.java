package dev.purlin.simulator.jobs;

import dev.purlin.simulator.core.ApiError;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The template of a backup's notes. */
public final class NotesTemplate {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{([^\\s{}]+)}}");

    private NotesTemplate() {}

    /** Fails with a 400 for a line feed, or for an escape or a variable that is not known. */
    public static void check(String template) {
        ApiError.refuseIf(template.contains("\n"), "notes-template", "contains a line feed\n");
        String unknown = Stream.concat(
                        ESCAPE.matcher(template)
                                .results()
                                .filter(found -> !found.group(1).matches("[n\\\\]"))
                                .map(found -> "escape sequence '" + found.group() + "' at char " + found.start()),
                        VARIABLE.matcher(template)
                                .results()
                                .filter(found -> !found.group(1).matches("cluster|guestname|node|vmid"))
                                .map(found -> "variable '" + found.group(1) + "' at char "
                                        + (found.end() - found.group(1).length())))
                .collect(Collectors.joining(", "));
        ApiError.refuseIf(!unknown.isEmpty(), "notes-template", "found unknown: " + unknown + "\n");
    }
}
