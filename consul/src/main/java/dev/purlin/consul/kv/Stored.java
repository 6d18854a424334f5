package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.Optional;

/**
 * A key as Consul holds it.
 *
 * @param held whether a session has it as a lock
 */
record Stored(Content content, long created, long index, boolean held) {
    static Stored of(JsonNode pair) {
        Content content =
                Content.ofBytes(Base64.getDecoder().decode(pair.path("Value").asText("")));
        return new Stored(
                content.with(Optional.of(pair.path("Flags").bigIntegerValue())),
                pair.path("CreateIndex").asLong(),
                pair.path("ModifyIndex").asLong(),
                !pair.path("Session").asText("").isEmpty());
    }
}
