package dev.purlin.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** A server's own API, for a test to act as an outsider with. It shares no code with the providers' clients. */
public final class Api {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String base;
    private final Map<String, String> headers;

    private final Consumer<Relay.Asked> watcher;

    public Api(String base, Map<String, String> headers) {
        this(base, headers, request -> {});
    }

    /** The watcher sees each request before it is sent. */
    public Api(String base, Map<String, String> headers, Consumer<Relay.Asked> watcher) {
        this.base = base;
        this.headers = headers;
        this.watcher = watcher;
    }

    public JsonNode get(String path) {
        return json(send("GET", path, new byte[0]));
    }

    /** The body is relaxed JSON, as in {@link Props}. */
    public JsonNode put(String path, String body) {
        return put(path, Props.json(body));
    }

    public JsonNode put(String path, JsonNode body) {
        return json(send("PUT", path, Json.bytes(body)));
    }

    /** Reads an object, sets the given fields and writes it back. */
    public void edit(String path, String fields) {
        ObjectNode object = (ObjectNode) get(path);
        put(path, object.setAll((ObjectNode) Props.json(fields)));
    }

    public void delete(String path) {
        json(send("DELETE", path, new byte[0]));
    }

    public int status(String path) {
        return send("GET", path, new byte[0]).statusCode();
    }

    public HttpResponse<byte[]> send(String method, String path, byte[] body) {
        watcher.accept(new Relay.Asked(method, base + path, headers, new String(body, UTF_8)));
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Duration.ofMinutes(2))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::header);
        try {
            return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static JsonNode json(HttpResponse<byte[]> response) {
        if (response.statusCode() / 100 != 2) {
            throw new AssertionError(
                    response.request() + " gave " + response.statusCode() + " " + new String(response.body(), UTF_8));
        }
        return Json.parse(response.body());
    }
}
