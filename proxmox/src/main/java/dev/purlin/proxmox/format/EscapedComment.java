package dev.purlin.proxmox.format;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A section's comment that Proxmox stores percent-encoded. It holds the encoded form to the limit when it reads the
 * file again, and silently drops a comment that exceeds it, as it does one that is 0.
 */
public final class EscapedComment extends Trimmed {
    private static final int MOST = 4096;

    @Override
    public String canonical(String text) {
        int length = 0;
        for (byte own : text.getBytes(UTF_8)) {
            length += own < ' ' || own > '~' || own == '%' || own == ':' ? 3 : 1;
        }
        if (length > MOST) {
            throw new IllegalArgumentException(
                    "takes " + length + " characters once Proxmox has percent-encoded it; shorten it to " + MOST);
        }
        String comment = super.canonical(text);
        return comment.equals("0") ? "" : comment;
    }
}
