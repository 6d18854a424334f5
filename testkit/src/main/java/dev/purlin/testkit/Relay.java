package dev.purlin.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** An HTTP server on loopback that records requests and hands them to a backend, unless a test steps in. */
public final class Relay implements AutoCloseable {
    /** A request. The target is the raw path and query; header names are in lower case. */
    public record Asked(String method, String target, Map<String, String> headers, String body) {
        /** The path, decoded. */
        public String path() {
            return URI.create(target).getPath();
        }

        public Optional<String> query(String name) {
            return Pattern.compile("&")
                    .splitAsStream(Objects.toString(URI.create(target).getRawQuery(), ""))
                    .map(pair -> pair.split("=", 2))
                    .filter(pair -> pair[0].equals(name))
                    .map(pair -> pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8))
                    .findFirst();
        }

        public JsonNode json() {
            return Json.parse(body.getBytes(UTF_8));
        }
    }

    public record Answer(int status, Map<String, String> headers, String body) {
        /** Closes the connection instead of answering. */
        public static final Answer DROP = text(0, "");

        /** This answer, broken off in the middle of its body. */
        public Answer cut() {
            return body.isEmpty() ? DROP : new Answer(-status, headers, body);
        }

        public static Answer text(int status, String body) {
            return new Answer(status, Map.of(), body);
        }

        public static Answer json(JsonNode body) {
            return new Answer(200, Map.of("content-type", "application/json"), Json.text(body));
        }
    }

    /** Stands between the client and the backend, which it may call or not. */
    public interface Interceptor {
        Answer answer(Asked request, Function<Asked, Answer> backend);
    }

    private static final Set<String> HOP_HEADERS = Set.of(
            "host",
            "connection",
            "content-length",
            "transfer-encoding",
            "date",
            "upgrade",
            "expect",
            "accept-encoding");

    static {
        // Otherwise each small reply waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // Plugins in this process leave their connections open, and beyond this many the server drops each new one
        // unannounced.
        System.setProperty("sun.net.httpserver.maxIdleConnections", "100000");
    }

    private final List<Asked> requests = Collections.synchronizedList(new ArrayList<>());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private final Function<Asked, Answer> backend;
    private volatile Interceptor interceptor = (request, next) -> next.apply(request);

    public Relay(Function<Asked, Answer> backend) {
        this.backend = backend;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    /** A relay in front of the server at this address. */
    public static Relay to(String address) {
        return new Relay(forwarding(address));
    }

    /** A backend that passes requests on to the server at this address. */
    public static Function<Asked, Answer> forwarding(String address) {
        return request -> {
            var response = new Api(address, request.headers())
                    .send(request.method(), request.target(), request.body().getBytes(UTF_8));
            return new Answer(
                    response.statusCode(), endToEnd(response.headers().map()), new String(response.body(), UTF_8));
        };
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public List<Asked> requests() {
        return List.copyOf(requests);
    }

    /** The requests that are not reads. */
    public List<Asked> writes() {
        return requests().stream()
                .filter(request ->
                        !request.method().equals("GET") && !request.path().equals("/v1/internal/acl/authorize"))
                .toList();
    }

    public void forget() {
        requests.clear();
    }

    public void intercept(Interceptor next) {
        interceptor = next;
    }

    /** Steps in for the first few matching requests alone. */
    public void intercept(int times, Predicate<Asked> matching, Interceptor fault) {
        var left = new AtomicInteger(times);
        intercept((request, next) -> matching.test(request) && left.getAndDecrement() > 0
                ? fault.answer(request, next)
                : next.apply(request));
    }

    private void handle(HttpExchange exchange) throws IOException {
        var request = new Asked(
                exchange.getRequestMethod(),
                exchange.getRequestURI().toString(),
                endToEnd(exchange.getRequestHeaders()),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        requests.add(request);
        Answer answer;
        try {
            answer = interceptor.answer(request, backend);
        } catch (RuntimeException | AssertionError e) {
            answer = Answer.text(418, "the test's own server failed: " + e);
        }
        if (answer.equals(Answer.DROP)) {
            throw new IOException("dropped on purpose");
        }
        byte[] body = answer.body().getBytes(UTF_8);
        answer.headers().forEach(exchange.getResponseHeaders()::set);
        exchange.sendResponseHeaders(Math.abs(answer.status()), body.length == 0 ? -1 : body.length);
        if (answer.status() < 0) {
            exchange.getResponseBody().write(body, 0, body.length / 2);
            exchange.getResponseBody().flush();
            throw new IOException("cut on purpose");
        }
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
        }
    }

    private static Map<String, String> endToEnd(Map<String, List<String>> headers) {
        var kept = new TreeMap<String, String>();
        headers.forEach((name, values) -> kept.put(name.toLowerCase(Locale.ROOT), String.join(", ", values)));
        kept.keySet().removeAll(HOP_HEADERS);
        return kept;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
