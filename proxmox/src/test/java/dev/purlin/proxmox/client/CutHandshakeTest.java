package dev.purlin.proxmox.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CutHandshakeTest {
    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void stop() {
        threads.shutdownNow();
    }

    /** The answers are TLS records, as in RFC 8446, sections 5.1 and 6. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({"closed, ''", "half a ServerHello, 160303007a0200", "internal_error, 15030300020250"})
    void evenAWriteThatMustNotHappenTwiceIsSentAgain(String name, String answer) throws IOException {
        try (var door = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Future<Socket> afterTwoCuts = threads.submit(() -> {
                cut(door.accept(), answer);
                cut(door.accept(), answer);
                return door.accept();
            });
            Future<Long> relay = threads.submit(() -> passOn(afterTwoCuts.get()));

            cluster.with("PROXMOX_VE_ENDPOINT", "https://127.0.0.1:" + door.getLocalPort())
                    .client()
                    .at("access/groups")
                    .post(Params.of("groupid", "ops"));
            relay.cancel(true);

            assertThat(afterTwoCuts).succeedsWithin(Duration.ofMinutes(1));
            assertThat(cluster.writes()).extracting(Exchange::status).containsExactly(200);
        }
    }

    private static void cut(Socket client, String answer) throws IOException {
        try (client) {
            var hello = new DataInputStream(client.getInputStream());
            hello.skipNBytes(3);
            hello.skipNBytes(hello.readUnsignedShort());
            client.getOutputStream().write(HexFormat.of().parseHex(answer));
        }
    }

    private long passOn(Socket client) throws IOException {
        URI target = URI.create(cluster.simulator().endpoint());
        try (client;
                var server = new Socket(target.getHost(), target.getPort())) {
            Future<Long> up = threads.submit(() -> client.getInputStream().transferTo(server.getOutputStream()));
            try {
                return server.getInputStream().transferTo(client.getOutputStream());
            } finally {
                up.cancel(true);
            }
        }
    }
}
