package dev.purlin.proxmox.guest;

import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.format.Escaped;
import java.util.regex.Pattern;

/** A guest's description. Proxmox keeps neither its line ends nor the space around it. */
public final class Description implements Format {
    /** The most characters that Proxmox takes. */
    static final int LONGEST = 8192;

    // Perl counts a no-break space as white space, which Java's strip does not.
    private static final Pattern LAST_SPACES = Pattern.compile("(?U)(?<!\\s)\\s++\\z");

    @Override
    public String canonical(String text) {
        String stored = stored(text);
        int length = stored.codePointCount(0, stored.length());
        if (length > LONGEST) {
            throw new IllegalArgumentException("has " + length + " characters; shorten it to " + LONGEST + " at most");
        }
        return stored;
    }

    /** The text as Proxmox keeps it. */
    public static String stored(String text) {
        return new Escaped()
                .canonical(LAST_SPACES.matcher(text.replace("\r\n", "\n")).replaceFirst(""));
    }
}
