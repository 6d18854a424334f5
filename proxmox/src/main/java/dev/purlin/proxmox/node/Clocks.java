package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

final class Clocks extends NodeOptions<Time> {
    Clocks(Proxmox proxmox) {
        super(proxmox, "time", "_time", "its time zone");
    }

    @Override
    Time decode(String node, JsonNode reply) {
        long utc = Loose.whole(reply.path("time"));
        // The local time comes as seconds too, shifted by the zone's offset.
        ZoneOffset offset = ZoneOffset.ofTotalSeconds((int) (Loose.whole(reply.path("localtime")) - utc));
        Instant now = Instant.ofEpochSecond(utc);
        return new Time(
                node,
                reply.path("timezone").asText(),
                Optional.of(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(now.atOffset(offset))),
                Optional.of(now.toString()));
    }

    @Override
    Params encode(Time wanted, JsonNode reply) {
        return Params.of("timezone", wanted.timeZone());
    }
}
