package dev.purlin.proxmox.client;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.format.Timestamp;
import dev.purlin.kit.value.Value;
import java.time.Instant;

/** An RFC 3339 time that Proxmox keeps as whole seconds since 1970, where zero means none. */
public final class EpochSeconds implements Format, Param.Conversion {
    @Override
    public String canonical(String text) {
        long seconds = Timestamp.parse(text).getEpochSecond();
        if (seconds < 0) {
            throw new IllegalArgumentException("must not be before 1970");
        }
        return seconds == 0 ? "" : Long.toString(seconds);
    }

    @Override
    public String toWire(Value value) {
        return Long.toString(Timestamp.parse(value.text()).getEpochSecond());
    }

    @Override
    public Value fromWire(JsonNode json) {
        long seconds = Loose.whole(json);
        return seconds == 0
                ? NULL
                : new Value.Str(Instant.ofEpochSecond(seconds).toString());
    }
}
