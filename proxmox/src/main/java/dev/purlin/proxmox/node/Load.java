package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Param;

/** A share of the processors' time, to two decimals. */
public final class Load implements Param.Conversion {
    @Override
    public String toWire(Value value) {
        return value.text();
    }

    @Override
    public Value fromWire(JsonNode json) {
        return new Value.Num(Math.round(Loose.number(json) * 100) / 100.0);
    }
}
