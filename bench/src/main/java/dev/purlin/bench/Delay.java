package dev.purlin.bench;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A TCP relay on loopback that makes each round trip longer without limiting throughput, as distance does. */
final class Delay implements AutoCloseable {
    private record Chunk(ByteArrayInputStream bytes, long due) {}

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private final ServerSocket listener;
    private final long eachWay;
    private final String scheme;
    private final AtomicLong bytes = new AtomicLong();

    Delay(String address, Duration roundTrip) throws IOException {
        listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
        eachWay = roundTrip.toNanos() / 2;
        scheme = URI.create(address).getScheme();
        spawn(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                var server = new Socket(
                        InetAddress.getLoopbackAddress(), URI.create(address).getPort());
                pipe(client, server);
                pipe(server, client);
            }
        });
    }

    String address() {
        return scheme + "://127.0.0.1:" + listener.getLocalPort();
    }

    /** What has passed, both ways. */
    double bytes() {
        return bytes.doubleValue();
    }

    private void pipe(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Chunk> queue = new LinkedBlockingQueue<>();
        spawn(() -> {
            byte[] buffer = new byte[1 << 16];
            try {
                for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                    bytes.addAndGet(count);
                    queue.add(new Chunk(
                            new ByteArrayInputStream(Arrays.copyOf(buffer, count)), System.nanoTime() + eachWay));
                }
            } finally {
                queue.add(new Chunk(new ByteArrayInputStream(new byte[0]), 0));
            }
        });
        spawn(() -> {
            try (to) {
                for (Chunk chunk = queue.take(); chunk.bytes().available() > 0; chunk = queue.take()) {
                    while (System.nanoTime() < chunk.due()) {
                        LockSupport.parkNanos(chunk.due() - System.nanoTime());
                    }
                    chunk.bytes().transferTo(to.getOutputStream());
                }
            }
        });
    }

    private static void spawn(Work work) {
        var thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException closed) {
                // One side hung up, which ends this direction.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
