package dev.purlin.simulator.http;

import com.fasterxml.jackson.databind.JsonNode;

/** A reply, and how much of it reaches the client. */
public record Response(int status, String reason, String contentType, String body, Delivery delivery) {
    /** Anything but the whole reply ends with the connection closed. */
    public enum Delivery {
        WHOLE,
        HALF,
        NONE
    }

    public static Response json(int status, String reason, JsonNode body) {
        return new Response(status, reason, "application/json;charset=UTF-8", body.toString(), Delivery.WHOLE);
    }

    public static Response plain(int status, String reason, String body) {
        return new Response(status, reason, "text/plain", body, Delivery.WHOLE);
    }

    public Response delivered(Delivery how) {
        return new Response(status, reason, contentType, body, how);
    }
}
