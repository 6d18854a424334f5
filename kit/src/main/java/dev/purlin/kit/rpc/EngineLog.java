package dev.purlin.kit.rpc;

import dev.purlin.kit.Operation;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import pulumirpc.EngineGrpc;
import pulumirpc.EngineOuterClass.LogRequest;
import pulumirpc.EngineOuterClass.LogSeverity;

/** Where messages for the user go. */
public interface EngineLog {
    void log(String urn, Operation.Level level, String message);

    /** The engine at this address. Most runs log nothing, so the connection is made on first use. */
    static EngineLog at(String address) {
        return new EngineLog() {
            private @Nullable ManagedChannel channel;

            private synchronized ManagedChannel channel() {
                if (channel == null) {
                    int colon = address.lastIndexOf(':');
                    channel = Loopback.connect(
                            address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
                }
                return channel;
            }

            @Override
            public void log(String urn, Operation.Level level, String message) {
                try {
                    EngineGrpc.newBlockingStub(channel())
                            .withDeadlineAfter(10, TimeUnit.SECONDS)
                            .log(LogRequest.newBuilder()
                                    .setUrn(urn)
                                    .setMessage(message)
                                    .setSeverity(
                                            level == Operation.Level.WARNING ? LogSeverity.WARNING : LogSeverity.INFO)
                                    .setEphemeral(level == Operation.Level.STATUS)
                                    .build());
                } catch (StatusRuntimeException e) {
                    // A lost message must not fail the write that it is about.
                    System.err.println(message);
                }
            }
        };
    }
}
