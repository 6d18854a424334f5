package dev.purlin.proxmox.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.http.Pem;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.http.Tls;
import dev.purlin.simulator.http.Certificates;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiFunction;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.io.entity.EntityUtils;

/** Listens on loopback with the simulator's certificate, and hands each request on as it was sent. */
final class Relay implements AutoCloseable {
    record Answer(int status, String reason, String body) {
        static final Answer NONE = new Answer(0, "", "");
    }

    private static final SSLContext TLS = new Tls(
                    List::of,
                    Optional.of(Pem.identity(Certificates.SERVER, "certificate", Certificates.keyPem(), "key")),
                    false,
                    Optional.empty(),
                    List.of())
            .context();

    private final BiFunction<Call, Request, Answer> handler;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    Relay(BiFunction<Call, Request, Answer> handler) {
        this.handler = handler;
        try {
            listener = TLS.getServerSocketFactory().createServerSocket(0, 128, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    String endpoint() {
        return "https://127.0.0.1:" + listener.getLocalPort() + "/";
    }

    private void accept() {
        try (Socket socket = listener.accept();
                var connection = new DefaultBHttpServerConnection("https", Http1Config.DEFAULT)) {
            threads.execute(this::accept);
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(5000);
            connection.bind(socket);
            boolean alive = true;
            while (alive) {
                ClassicHttpRequest request = connection.receiveRequestHeader();
                alive = request != null && write(answer(connection, request), socket.getOutputStream());
            }
        } catch (IOException | HttpException | RejectedExecutionException e) {
            // The client went away or fell silent, or the relay was closed.
        }
    }

    private Answer answer(DefaultBHttpServerConnection connection, ClassicHttpRequest request)
            throws IOException, HttpException {
        connection.receiveRequestEntity(request);
        byte[] body = request.getEntity() == null ? new byte[0] : EntityUtils.toByteArray(request.getEntity());
        String type = request.containsHeader("Content-Type")
                ? request.getFirstHeader("Content-Type").getValue()
                : "";
        List<Map.Entry<String, String>> credentials = Arrays.stream(request.getHeaders())
                .filter(header -> header.getName().matches("(?i)Authorization|Cookie|CSRFPreventionToken"))
                .map(header ->
                        Map.entry(header.getName(), new String(header.getValue().getBytes(ISO_8859_1), UTF_8)))
                .toList();
        return handler.apply(
                Call.parse(request.getMethod(), request.getPath(), type, body),
                new Request(
                        request.getMethod(),
                        request.getPath(),
                        credentials,
                        type.isEmpty() ? Optional.empty() : Optional.of(Request.Body.of(type, body)),
                        Upstream.PATIENCE));
    }

    /** Tells whether the connection stays open. */
    private static boolean write(Answer answer, OutputStream out) throws IOException {
        if (answer.equals(Answer.NONE)) {
            return false;
        }
        byte[] body = answer.body().getBytes(UTF_8);
        out.write("HTTP/1.1 %d %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
                .formatted(answer.status(), answer.reason(), body.length)
                .getBytes(ISO_8859_1));
        out.write(body);
        out.flush();
        return true;
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            threads.shutdown();
        }
    }
}
