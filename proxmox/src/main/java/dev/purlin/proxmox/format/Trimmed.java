package dev.purlin.proxmox.format;

import dev.purlin.kit.format.Format;

/** A text in a section, which Proxmox stores without the spaces around it. */
public class Trimmed implements Format {
    /** One that Proxmox does not escape, so it cannot span lines. */
    public static final class Line extends Trimmed {
        @Override
        public String canonical(String text) {
            if (text.contains("\n") || text.contains("\r")) {
                throw new IllegalArgumentException("must be a single line; remove the line breaks");
            }
            return super.canonical(text);
        }
    }

    @Override
    public String canonical(String text) {
        return text.strip();
    }
}
