package dev.purlin.proxmox.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Param;
import java.util.Arrays;

/**
 * A line that Proxmox puts into a configuration file as it is. It reads such a file as Latin-1, and writes it so too unless
 * some character is beyond Latin-1. Then it writes the whole file as UTF-8, which garbles every entry in it once more.
 * So texts are compared, and shown, with the garbling undone.
 */
public class Unescaped implements Format, Param.Conversion {
    /** A text that only people read. It is sent as the bytes that Proxmox would write, which spares the other entries. */
    public static class Note extends Unescaped {
        private final int mostBytes;

        public Note() {
            this(4096);
        }

        protected Note(int mostBytes) {
            this.mostBytes = mostBytes;
        }

        @Override
        public String canonical(String text) {
            String note = super.canonical(text);
            int bytes = stored(note).length();
            if (bytes > mostBytes) {
                throw new IllegalArgumentException(
                        "takes " + bytes + " bytes; shorten it to " + mostBytes + " at most");
            }
            return note;
        }

        @Override
        public String toWire(Value value) {
            return stored(super.toWire(value));
        }
    }

    /** A note under the key {@code comment}, which Proxmox does not write if it is 0. */
    public static final class Comment extends Note {
        @Override
        public String canonical(String text) {
            String comment = super.canonical(text);
            return comment.equals("0") ? "" : comment;
        }
    }

    /** A part of such a line, which keeps the spaces around it. */
    public static final class Part implements Format {
        @Override
        public String canonical(String text) {
            return ungarbled(text);
        }
    }

    @Override
    public String canonical(String text) {
        return ungarbled(new Trimmed.Line().canonical(text)).strip();
    }

    @Override
    public String toWire(Value value) {
        return value.text().strip();
    }

    @Override
    public Value fromWire(JsonNode json) {
        return new Value.Str(ungarbled(json.asText()));
    }

    /** The bytes that Proxmox would write for the text, as characters. */
    public static String stored(String text) {
        return isLatin1(text) ? text : new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    /** Real Latin-1 is all but never valid UTF-8, so whatever is valid has been garbled. */
    public static String ungarbled(String text) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        String decoded = new String(bytes, UTF_8);
        boolean garbled = isLatin1(text) && !decoded.equals(text) && Arrays.equals(decoded.getBytes(UTF_8), bytes);
        return garbled ? ungarbled(decoded) : text;
    }

    private static boolean isLatin1(String text) {
        return text.chars().allMatch(c -> c <= 0xff);
    }
}
