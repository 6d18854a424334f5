package dev.purlin.proxmox.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.LineEnd;
import java.util.stream.Collectors;

/** An interface's comment. Proxmox trims the end of each line, and ends the last one with a newline. */
public final class Comment implements Format, Param.Conversion {
    @Override
    public String canonical(String text) {
        return text.lines()
                .map(line -> LineEnd.unguarded(line).stripTrailing())
                .collect(Collectors.joining("\n"))
                .strip();
    }

    @Override
    public String toWire(Value value) {
        String comment = canonical(value.text());
        // Proxmox takes a bare 0 for no comment.
        return comment.equals("0")
                ? "0\n"
                : comment.lines().map(LineEnd::guarded).collect(Collectors.joining("\n"));
    }

    @Override
    public Value fromWire(JsonNode json) {
        return new Value.Str(canonical(json.asText()));
    }
}
