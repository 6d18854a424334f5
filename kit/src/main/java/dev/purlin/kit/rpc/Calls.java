package dev.purlin.kit.rpc;

import com.google.protobuf.Any;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.PartialFailure;
import dev.purlin.kit.host.State;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.time.Clock;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import pulumirpc.Provider.ErrorResourceInitFailed;

/** Runs each call as an operation that can be stopped, and lets no secret or stack trace out of it. */
final class Calls {
    /** One call in progress. */
    static final class Call {
        final Redactor redactor = new Redactor();
        private final Redactor credentials;

        private Call(Redactor credentials) {
            this.credentials = credentials;
        }

        String clean(String message) {
            return credentials.clean(redactor.clean(message));
        }
    }

    final Redactor credentials = new Redactor();
    private final Set<Operation> running = ConcurrentHashMap.newKeySet();
    private final EngineLog log;
    private final Clock clock;

    Calls(EngineLog log, Clock clock) {
        this.log = log;
        this.clock = clock;
    }

    <T> void answer(StreamObserver<T> reply, String urn, double timeoutSeconds, Function<Call, T> work) {
        stream(reply, urn, timeoutSeconds, call -> List.of(work.apply(call)));
    }

    <T> void stream(StreamObserver<T> reply, String urn, double timeoutSeconds, Function<Call, List<T>> work) {
        var call = new Call(credentials);
        var operation = new Operation((level, message) -> log.log(urn, level, call.clean(message)), clock);
        Context.CancellationListener dropped = context -> operation.stop("cancelled");
        Context.current().addListener(dropped, Runnable::run);
        if (timeoutSeconds > 0) {
            operation.stopAfter(Duration.ofMillis((long) (timeoutSeconds * 1000)));
        }
        running.add(operation);
        try {
            operation.run(() -> work.apply(call)).forEach(reply::onNext);
            reply.onCompleted();
        } catch (PartialFailure e) {
            reply.onError(partial(e, call.clean(describe(Objects.requireNonNull(e.getCause())))));
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
            reply.onError(
                    Status.UNKNOWN.withDescription(call.clean(describe(e))).asRuntimeException());
        } finally {
            running.remove(operation);
            Context.current().removeListener(dropped);
        }
    }

    void stopAll() {
        running.forEach(operation -> operation.stop("cancelled"));
    }

    private static StatusRuntimeException partial(PartialFailure failure, String reason) {
        State state = failure.state();
        var detail = ErrorResourceInitFailed.newBuilder()
                .setId(state.id())
                .setProperties(Structs.of(state.outputs()))

                // Engines that know this field read the object before they next plan for it.
                .setRefreshBeforeUpdate(failure.isUnseen())
                .addReasons(reason);
        return StatusProto.toStatusRuntimeException(com.google.rpc.Status.newBuilder()
                .setCode(Status.Code.UNKNOWN.value())
                .setMessage(reason)
                .addDetails(Any.pack(detail.build()))
                .build());
    }

    private static String describe(Throwable failure) {
        if (failure instanceof ProviderException) {
            return String.valueOf(failure.getMessage());
        }
        String place = Arrays.stream(failure.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.purlin"))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return "this is a bug in Purlin; please report it: " + failure + place;
    }
}
