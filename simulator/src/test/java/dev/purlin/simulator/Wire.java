package dev.purlin.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.http.Certificates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Speaks raw HTTP to a simulator, one connection for each request, with the given lines among the headers. */
record Wire(Simulator simulator, String headers) {
    private static final SSLContext TLS = trusting();

    /** All that came back before the connection closed. */
    record Reply(String raw) {
        /** The status line without the protocol. */
        String status() {
            return raw.lines().findFirst().orElse("").replace("HTTP/1.1 ", "");
        }

        String body() {
            return raw.substring(raw.indexOf("\r\n\r\n") + 4);
        }

        JsonNode json() {
            try {
                return Json.MAPPER.readTree(body());
            } catch (JsonProcessingException e) {
                throw new AssertionError(raw, e);
            }
        }

        JsonNode data() {
            assertThat(status()).as(raw).isEqualTo("200 OK");
            return json().get("data");
        }
    }

    static Wire withToken(Simulator simulator, String token) {
        return new Wire(simulator, "").with("Authorization: PVEAPIToken=" + token);
    }

    Wire with(String header) {
        return new Wire(simulator, headers + header + "\r\n");
    }

    Reply get(String path) {
        return send("GET", path, "");
    }

    Reply send(String method, String path, String body) {
        return raw(method + " /api2/json" + path + " HTTP/1.1\r\nConnection: close\r\n" + headers + "Content-Length: "
                + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
    }

    Reply raw(String request) {
        URI endpoint = URI.create(simulator.endpoint());
        try (Socket socket = TLS.getSocketFactory().createSocket(endpoint.getHost(), endpoint.getPort())) {
            socket.setTcpNoDelay(true);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new Reply(new String(socket.getInputStream().readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SSLContext trusting() {
        try {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry("simulator", Certificates.parse(Certificates.SERVER));
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
