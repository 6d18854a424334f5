package dev.purlin.consul.kv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;

/**
 * A key as Consul holds it.
 *
 * @param binary the value in base64, if it is not UTF-8 and so differs from the content's text
 */
record Stored(Content content, long created, long index, Optional<String> binary) {
    static Stored of(JsonNode pair) {
        String encoded = pair.path("Value").asText("");
        byte[] bytes = Base64.getDecoder().decode(encoded);
        String text = new String(bytes, UTF_8);
        boolean lossy = text.indexOf('\uFFFD') >= 0 && !Arrays.equals(bytes, text.getBytes(UTF_8));
        return new Stored(
                Content.of(text, pair.path("Flags").bigIntegerValue()),
                pair.path("CreateIndex").asLong(),
                pair.path("ModifyIndex").asLong(),
                lossy ? Optional.of(encoded) : Optional.empty());
    }
}
