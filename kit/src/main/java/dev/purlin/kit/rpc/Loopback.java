package dev.purlin.kit.rpc;

import com.google.common.net.InetAddresses;
import io.grpc.BindableService;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.util.internal.logging.InternalLoggerFactory;
import io.grpc.netty.shaded.io.netty.util.internal.logging.JdkLoggerFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.logging.LogManager;

/** The gRPC server that the engine connects to. */
public final class Loopback {
    private static final int LARGEST_MESSAGE = 400 << 20;

    private Loopback() {}

    /** Starts serving, and tells the engine the port. */
    public static Server serve(BindableService service) throws IOException {
        // Older engines probe with an empty method name, for which gRPC logs a stack trace that they then show.
        LogManager.getLogManager().reset();
        // Netty would search for a logging library, and gRPC's own executor would load locales to name its threads.
        InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
        Server server = NettyServerBuilder.forAddress(at(0))
                .executor(Executors.newCachedThreadPool())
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
        return NettyChannelBuilder.forAddress(at(port))
                .usePlaintext()
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .build();
    }

    private static InetSocketAddress at(int port) {
        return new InetSocketAddress(InetAddresses.forString("127.0.0.1"), port);
    }
}
