package dev.purlin.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Empty;
import dev.purlin.kit.Operation;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import pulumirpc.EngineGrpc;
import pulumirpc.EngineOuterClass.LogRequest;
import pulumirpc.EngineOuterClass.LogSeverity;

/**
 * A plugin in a process of its own, started as the engine starts it.
 *
 * @param startup the time from its launch to its first answer
 */
public record Launched(Plugin plugin, Process process, Duration startup) implements AutoCloseable {
    /** The command sees the given variables and PATH, and no others. */
    public static Launched start(Path command, Map<String, String> environment) {
        List<Plugin.Message> messages = new CopyOnWriteArrayList<>();
        try {
            Server engine = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .addService(new Engine(messages))
                    .build()
                    .start();
            var builder = new ProcessBuilder(command.toString(), "127.0.0.1:" + engine.getPort());
            builder.environment().keySet().retainAll(Set.of("PATH", "JAVA_HOME"));
            builder.environment().putAll(environment);
            long start = System.nanoTime();
            Process process = builder.start();
            String port = Objects.toString(process.inputReader(UTF_8).readLine(), "");
            if (!port.matches("\\d+")) {
                process.destroy();
                throw new AssertionError(command + " printed '" + port + "' instead of its port");
            }
            ManagedChannel channel = NettyChannelBuilder.forAddress(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port)))
                    .usePlaintext()
                    .maxInboundMessageSize(400 << 20)
                    .maxInboundMetadataSize(16 << 20)
                    .build();
            var plugin = new Plugin(channel, messages, () -> {
                // Unlike the process's own method, this leaves its output to be read.
                process.toHandle().destroy();
                process.onExit().join();
                engine.shutdownNow();
            });
            plugin.call(rpc -> rpc.getPluginInfo(Empty.getDefaultInstance()));
            return new Launched(plugin, process, Duration.ofNanos(System.nanoTime() - start));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The most memory that the process has had in use, as Linux reports it. */
    public double peakMebibytes() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
            return lines.filter(line -> line.startsWith("VmHWM"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        plugin.close();
    }

    private static final class Engine extends EngineGrpc.EngineImplBase {
        private final List<Plugin.Message> messages;

        Engine(List<Plugin.Message> messages) {
            this.messages = messages;
        }

        @Override
        public void log(LogRequest request, StreamObserver<Empty> reply) {
            Operation.Level quiet = request.getEphemeral() ? Operation.Level.STATUS : Operation.Level.INFO;
            messages.add(new Plugin.Message(
                    request.getSeverity() == LogSeverity.WARNING ? Operation.Level.WARNING : quiet,
                    request.getMessage()));
            reply.onNext(Empty.getDefaultInstance());
            reply.onCompleted();
        }
    }
}
