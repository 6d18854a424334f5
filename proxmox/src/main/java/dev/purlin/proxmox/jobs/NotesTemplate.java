package dev.purlin.proxmox.jobs;

import dev.purlin.proxmox.format.Unescaped;
import java.util.List;
import java.util.regex.Pattern;

/** The note that a job puts on each backup: one line, with Proxmox's own escapes and variables. */
public final class NotesTemplate extends Unescaped.Note {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{([^\\s{}]+)}}");
    private static final List<String> VARIABLES = List.of("cluster", "guestname", "node", "vmid");

    public NotesTemplate() {
        super(1024);
    }

    @Override
    public String canonical(String text) {
        if (text.contains("\n") || text.contains("\r")) {
            throw new IllegalArgumentException("must be a single line; write a line break as a backslash and an n");
        }
        if (!ESCAPE.matcher(text).results().allMatch(escape -> "n\\".contains(escape.group(1)))) {
            throw new IllegalArgumentException("may have a backslash only before n or another backslash; double it");
        }
        if (!VARIABLE.matcher(text).results().allMatch(variable -> VARIABLES.contains(variable.group(1)))) {
            throw new IllegalArgumentException("has an unknown variable; choose from " + String.join(", ", VARIABLES));
        }
        return super.canonical(text);
    }
}
