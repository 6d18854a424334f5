package dev.purlin.simulator;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One request and its outcome. A reply that was dropped or cut is recorded as it would have been sent; a request that
 * was dropped before the handler saw it has status 0.
 *
 * @param path below {@code /api2/json}, decoded, such as {@code /nodes/pve1/hosts}
 * @param parameters as sent in the body and the query; a repeated key is an array
 * @param reply the whole body, with {@code data}; a missing node if the body was empty
 */
public record Exchange(String method, String path, JsonNode parameters, int status, JsonNode reply) {
    /** Empty if it was not sent. */
    public String parameter(String name) {
        return parameters.path(name).asText();
    }

    public boolean isWrite() {
        return !method.equals("GET") && !path.equals("/access/ticket");
    }
}
