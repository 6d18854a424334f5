package dev.purlin.proxmox.format;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Proxmox trims the lines of some files before it decodes them, and so takes the last byte of a letter such as à for a
 * Latin-1 space. A space without width after such a letter keeps it whole.
 */
public final class LineEnd {
    private static final String GUARD = "\u200b";

    private LineEnd() {}

    public static String guarded(String line) {
        byte[] bytes = line.getBytes(UTF_8);
        int last = bytes.length == 0 ? 0 : Byte.toUnsignedInt(bytes[bytes.length - 1]);
        return last == 0x85 || last == 0xa0 ? line + GUARD : line;
    }

    public static String unguarded(String line) {
        return line.replace(GUARD, "");
    }
}
