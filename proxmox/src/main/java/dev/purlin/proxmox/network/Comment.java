package dev.purlin.proxmox.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Param;
import java.util.stream.Collectors;

/** An interface's comment. Proxmox trims the end of each line, and ends the last one with a newline. */
public final class Comment implements Format, Param.Conversion {
    /** A space without width, which closes a line that Proxmox would otherwise damage. */
    private static final String GUARD = "\u200b";

    @Override
    public String canonical(String text) {
        return text.lines()
                .map(line -> line.replace(GUARD, "").stripTrailing())
                .collect(Collectors.joining("\n"))
                .strip();
    }

    @Override
    public String toWire(Value value) {
        String comment = canonical(value.text());
        // Proxmox takes a bare 0 for no comment.
        return comment.equals("0")
                ? "0\n"
                : comment.lines().map(Comment::guarded).collect(Collectors.joining("\n"));
    }

    @Override
    public Value fromWire(JsonNode json) {
        return new Value.Str(canonical(json.asText()));
    }

    /** Proxmox trims before it decodes, and so takes the last byte of a letter such as à for a Latin-1 space. */
    private static String guarded(String line) {
        byte[] bytes = line.getBytes(UTF_8);
        int last = bytes.length == 0 ? 0 : Byte.toUnsignedInt(bytes[bytes.length - 1]);
        return last == 0x85 || last == 0xa0 ? line + GUARD : line;
    }
}
