package dev.purlin.proxmox.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server on loopback with one file, under any name, behind a redirect from {@code /moved/}. */
final class Site implements AutoCloseable {
    final List<String> logins = new CopyOnWriteArrayList<>();
    volatile String content = "first";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Site() throws IOException {
        server.createContext("/", this::answer);
        server.start();
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getRawPath();
            logins.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
            if (path.startsWith("/moved/")) {
                exchange.getResponseHeaders().add("Location", path.substring("/moved".length()));
                exchange.sendResponseHeaders(302, -1);
                return;
            }
            exchange.getResponseHeaders().add("ETag", "\"" + content + "\"");
            exchange.getResponseHeaders().add("Last-Modified", "Thu, 01 Jan 2026 10:00:00 GMT");
            boolean head = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(path.contains("missing") ? 404 : 200, head ? -1 : 0);
            if (!head) {
                exchange.getResponseBody().write(content.getBytes(UTF_8));
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
