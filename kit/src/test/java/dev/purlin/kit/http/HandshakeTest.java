package dev.purlin.kit.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.purlin.kit.provider.Environment;
import java.io.DataInputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandshakeTest {
    /** The answers are TLS records, as in RFC 8446, sections 5.1 and 6. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "closed, '', false, CONNECT",
        "reset, '', true, CONNECT",
        "half a ServerHello, 160303007a0200, false, CONNECT",
        "close_notify, 15030300020100, false, CONNECT",
        "internal_error, 15030300020250, false, CONNECT",
        "handshake_failure, 15030300020228, false, TLS",
        "protocol_version, 15030300020246, false, TLS",
        "plain HTTP, 485454502f312e3120343030204261640d0a0d0a, false, TLS"
    })
    void aHandshakeThatWasCutMayBeRepeatedAndOneThatWasRefusedMayNot(
            String name, String answer, boolean reset, TransportFailure.Stage stage) throws Exception {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var http = new Http(
                    URI.create("https://127.0.0.1:" + server.getLocalPort()),
                    Optional.empty(),
                    new Tls(List::of, Optional.empty(), true, Optional.empty(), List.of()),
                    new Environment(Map.of()));
            var request = new Request("POST", "/", List.of(), Optional.empty(), Duration.ofMinutes(1));
            var failure = CompletableFuture.supplyAsync(
                    () -> catchThrowableOfType(TransportFailure.class, () -> http.send(request)));
            try (Socket client = server.accept()) {
                var in = new DataInputStream(client.getInputStream());
                in.skipNBytes(3);
                in.skipNBytes(in.readUnsignedShort());
                client.setSoLinger(reset, 0);
                client.getOutputStream().write(HexFormat.of().parseHex(answer));
            }

            assertThat(failure.get().stage()).as(failure.get().getMessage()).isEqualTo(stage);
        }
    }
}
