package dev.purlin.proxmox.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.text.Urls;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Param;
import java.util.regex.Pattern;

/**
 * A section's comment that Proxmox stores percent-encoded. It holds the encoded form to the limit when it reads the
 * file again, and silently drops a comment that exceeds it.
 */
public class EscapedComment extends Escaped {
    private static final int MOST = 4096;
    private static final Pattern UNSAFE = Pattern.compile("[^ -~]+|[%:]");

    /** One that Proxmox takes as it is, and then only without a line break. */
    public static final class OneLine extends EscapedComment {
        @Override
        public String canonical(String text) {
            return super.canonical(new Trimmed.Line().canonical(text));
        }
    }

    /** One that Proxmox decodes as it arrives, as if it came from the file. */
    public static final class SentEncoded extends EscapedComment implements Param.Conversion {
        @Override
        public String toWire(Value value) {
            return encoded(canonical(value.text()));
        }

        @Override
        public Value fromWire(JsonNode json) {
            return new Value.Str(json.asText());
        }
    }

    @Override
    public String canonical(String text) {
        int length = encoded(text).length();
        if (length > MOST) {
            throw new IllegalArgumentException(
                    "takes " + length + " characters once Proxmox has percent-encoded it; shorten it to " + MOST);
        }
        return super.canonical(text);
    }

    private static String encoded(String text) {
        return UNSAFE.matcher(text).replaceAll(unsafe -> Urls.encode(unsafe.group()));
    }
}
