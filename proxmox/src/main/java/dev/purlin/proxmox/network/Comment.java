package dev.purlin.proxmox.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Param;
import java.util.stream.Collectors;

/** An interface's comment. Proxmox trims the end of each line, and ends the last one with a newline. */
public final class Comment implements Format, Param.Conversion {
    @Override
    public String canonical(String text) {
        return text.lines()
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n"))
                .strip();
    }

    @Override
    public String toWire(Value value) {
        return canonical(value.text());
    }

    @Override
    public Value fromWire(JsonNode json) {
        return new Value.Str(canonical(json.asText()));
    }
}
