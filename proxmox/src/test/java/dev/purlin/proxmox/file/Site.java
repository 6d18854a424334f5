package dev.purlin.proxmox.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.purlin.proxmox.Cluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;

/** A web server with one file, under any name, behind a redirect from {@code /moved/}. A name with .gz gets it packed. */
final class Site implements AutoCloseable {
    final List<String> logins = new CopyOnWriteArrayList<>();
    volatile String content = "first";

    private final HttpServer server;

    Site() throws IOException {
        this(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    private Site(InetSocketAddress address) throws IOException {
        server = HttpServer.create(address, 0);
        server.createContext("/", this::answer);
        server.start();
    }

    /** One that a real node can download from; without an address for it, the test is skipped. */
    static Site forNodes() {
        try {
            return new Site(Cluster.site());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] packed(String text) {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new GZIPOutputStream(bytes)) {
            zip.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    String url(String path) {
        return "http://" + server.getAddress().getAddress().getHostAddress() + ":"
                + server.getAddress().getPort() + path;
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
                exchange.getResponseBody().write(path.endsWith(".gz") ? packed(content) : content.getBytes(UTF_8));
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
