package dev.purlin.proxmox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Exchange;

/** Takes apart the property strings of a request, without the provider's own parser. */
public final class SentStrings {
    private SentStrings() {}

    /** The parameters, with each of the named ones as an object or an array of objects. */
    public static ObjectNode split(Exchange sent, String... names) {
        ObjectNode parameters = sent.parameters().deepCopy();
        for (String name : names) {
            JsonNode given = parameters.path(name);
            if (given.isArray()) {
                parameters
                        .putArray(name)
                        .addAll(given.valueStream().map(SentStrings::split).toList());
            } else if (given.isTextual()) {
                parameters.set(name, split(given));
            }
        }
        return parameters;
    }

    private static ObjectNode split(JsonNode text) {
        ObjectNode keys = Json.object();
        for (String part : text.asText().split(",", -1)) {
            String[] pair = part.split("=", 2);
            keys.put(pair[0], pair[1]);
        }
        return keys;
    }
}
