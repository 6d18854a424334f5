package dev.purlin.proxmox.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A SOCKS5 proxy that demands one login, notes what it is asked for, and leads every request to one loopback port. */
final class SocksProxy implements AutoCloseable {
    final List<String> targets = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    SocksProxy(String login, int port) throws IOException {
        run(() -> {
            while (true) {
                Socket client = listener.accept();
                run(() -> serve(client, login, port));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    private Object serve(Socket client, String login, int port) throws IOException {
        try (client) {
            var in = new DataInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            in.skipNBytes(1);
            boolean offered = counted(in).contains("\2");
            out.write(new byte[] {5, (byte) (offered ? 2 : -1)});
            in.skipNBytes(1);
            boolean right = (counted(in) + ":" + counted(in)).equals(login);
            out.write(new byte[] {1, (byte) (right ? 0 : 1)});
            assertThat(in.readNBytes(4)).containsExactly(5, 1, 0, 3);
            targets.add(counted(in) + ":" + in.readUnsignedShort());
            try (var node = new Socket(InetAddress.getLoopbackAddress(), port)) {
                out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
                run(() -> node.getInputStream().transferTo(out));
                return in.transferTo(node.getOutputStream());
            }
        }
    }

    private static String counted(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
    }

    private void run(Callable<Object> work) {
        var unused = threads.submit(work);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
