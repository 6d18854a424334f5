package dev.purlin.kit.rpc;

import com.google.common.net.InetAddresses;
import io.grpc.BindableService;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.grpc.okhttp.OkHttpServerBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.LogManager;

/** The gRPC server that the engine connects to. */
public final class Loopback {
    private static final String HOST = "127.0.0.1";
    private static final int LARGEST_MESSAGE = 400 << 20;
    private static final int WINDOW = 4 << 20;

    private Loopback() {}

    /** Starts serving, and tells the engine the port. */
    public static Server serve(BindableService service) throws IOException {
        // Older engines probe with an empty method name, for which gRPC logs a stack trace that they then show.
        LogManager.getLogManager().reset();
        // OkHttp's transport starts in half of Netty's time. gRPC's own executors would load locales to name their
        // threads.
        ExecutorService threads = Executors.newCachedThreadPool();
        Server server = OkHttpServerBuilder.forPort(
                        new InetSocketAddress(InetAddresses.forString(HOST), 0), InsecureServerCredentials.create())
                .executor(threads)
                .transportExecutor(threads)
                .flowControlWindow(WINDOW)
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .addService(service)
                .build()
                .start();
        System.out.print(server.getPort() + "\n");
        System.out.flush();
        return server;
    }

    /** A connection to another plugin. */
    static ManagedChannel connect(int port) {
        return connect(HOST, port);
    }

    /** The proxy that the JVM may have been given is for the servers. */
    static ManagedChannel connect(String host, int port) {
        return OkHttpChannelBuilder.forAddress(host, port)
                .proxyDetector(address -> null)
                .usePlaintext()
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .build();
    }
}
