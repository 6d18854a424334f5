package dev.purlin.simulator.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Daemons;
import dev.purlin.simulator.core.FileText;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLSocket;

/** HTTP/1.1 over TLS on loopback. It is written by hand because Proxmox puts error texts in the status line. */
public final class Server implements AutoCloseable {
    private static final int IDLE_MILLIS = 5000;

    private final ServerSocket listener;
    private final Function<Request, Response> handler;
    private final ExecutorService threads = Daemons.pool("simulator-http");
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();

    /** Port 0 takes a free one. */
    public Server(int port, Function<Request, Response> handler) throws IOException {
        this.handler = handler;
        listener = new ServerSocket(port, 128, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        threads.execute(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    private void accept() {
        try {
            Socket socket = listener.accept();
            open.add(socket);
            threads.execute(this::accept);
            serve(socket);
        } catch (IOException | RejectedExecutionException e) {
            // The client went away or fell silent, or the server was closed.
        }
    }

    private void serve(Socket socket) throws IOException {
        try (socket;
                var tls = (SSLSocket) Certificates.TLS.getSocketFactory().createSocket(socket, null, true)) {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(IDLE_MILLIS);
            var in = new BufferedInputStream(tls.getInputStream());
            boolean alive = true;
            while (alive) {
                alive = exchange(new RequestReader(in), tls.getOutputStream());
            }
            // Closing with input unread would reset the connection, and the client might lose the reply.
            tls.shutdownOutput();
            in.transferTo(OutputStream.nullOutputStream());
        } finally {
            open.remove(socket);
        }
    }

    /** Tells whether the connection stays open. */
    private boolean exchange(RequestReader reader, OutputStream out) throws IOException {
        Request request;
        try {
            request = reader.read();
        } catch (ApiError e) {
            return write(Response.plain(e.status(), e.text(), e.text()), false, false, out);
        }
        boolean keep = !request.header("connection").equalsIgnoreCase("close");
        return write(
                handler.apply(request), keep, request.header("accept-encoding").contains("gzip"), out);
    }

    private static boolean write(Response response, boolean keep, boolean gzip, OutputStream out) throws IOException {
        if (response.delivery() == Response.Delivery.NONE) {
            return false;
        }
        boolean alive = keep && response.status() < 400;
        byte[] body = response.body().getBytes(UTF_8);
        var head = new StringJoiner("\r\n", "", "\r\n\r\n")
                .add("HTTP/1.1 " + response.status() + " "
                        + FileText.reread(response.reason().lines().findFirst().orElse("")))
                .add("Server: pve-api-daemon/3.0")
                .add("Connection: " + (alive ? "Keep-Alive" : "close"));
        if (body.length > 0) {
            head.add("Content-Type: " + response.contentType());
        }
        if (gzip && body.length > 1024) {
            body = compress(body);
            head.add("Content-Encoding: gzip");
        }
        boolean whole = response.delivery() == Response.Delivery.WHOLE;
        var reply = new ByteArrayOutputStream();
        reply.writeBytes(head.add("Content-Length: " + body.length).toString().getBytes(ISO_8859_1));
        reply.write(body, 0, whole ? body.length : body.length / 2);
        reply.writeTo(out);
        return alive && whole;
    }

    private static byte[] compress(byte[] content) throws IOException {
        var compressed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(compressed)) {
            gzip.write(content);
        }
        return compressed.toByteArray();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        for (Socket socket : open) {
            socket.close();
        }
    }
}
