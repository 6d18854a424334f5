package dev.purlin.proxmox.format;

import dev.purlin.kit.format.Format;
import java.util.stream.Collectors;

/** The notes of a node or the datacenter. They are stored line by line, so white space at a line's end may be lost. */
public final class Notes implements Format {
    public static final int MOST_CHARACTERS = 64 * 1024;

    @Override
    public String canonical(String text) {
        String notes = text.lines()
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n"))
                .stripTrailing();
        // Perl takes 0 for none.
        return notes.equals("0") ? "" : notes;
    }
}
