package dev.purlin.kit;

import dev.purlin.kit.format.GoDuration;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The call from the engine that this thread is serving: where messages go, and whether to stop. */
public final class Operation {
    /** How a message is shown. A status line is replaced by the next one and not kept. */
    public enum Level {
        STATUS,
        INFO,
        WARNING
    }

    /** A hook that is removed by closing it. */
    public interface Hook extends AutoCloseable {
        @Override
        void close();
    }

    private static final ThreadLocal<Operation> CURRENT =
            ThreadLocal.withInitial(() -> new Operation((level, message) -> {}));

    private final BiConsumer<Level, String> log;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final Set<Runnable> onStop = ConcurrentHashMap.newKeySet();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile String stopReason = "";

    public Operation(BiConsumer<Level, String> log) {
        this.log = log;
    }

    public static Operation current() {
        return CURRENT.get();
    }

    /** Runs the work as part of this operation; work handed to another thread goes through here too. */
    public <T> T run(Supplier<T> work) {
        Operation outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Shows a warning, once however often a retry repeats it. */
    public static void warn(String message) {
        if (current().warned.add(message)) {
            current().log.accept(Level.WARNING, message);
        }
    }

    public static void info(String message) {
        current().log.accept(Level.INFO, message);
    }

    public static void status(String message) {
        current().log.accept(Level.STATUS, message);
    }

    /** Throws if the user cancelled or the resource's timeout has passed. */
    public static void checkRunning() {
        if (current().stopped.getCount() == 0) {
            throw new ProviderException(current().stopReason);
        }
    }

    /** Waits, but no longer than the operation runs. */
    public static void sleep(Duration duration) {
        try {
            if (current().stopped.await(duration.toNanos(), TimeUnit.NANOSECONDS)) {
                checkRunning();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ProviderException("interrupted", e);
        }
    }

    /** Has blocking work aborted if the operation is stopped while the hook is open. */
    public static Hook onStop(Runnable abort) {
        checkRunning();
        Operation operation = current();
        operation.onStop.add(abort);
        if (operation.stopped.getCount() == 0) {
            abort.run();
        }
        return () -> operation.onStop.remove(abort);
    }

    public void stop(String reason) {
        stopReason = reason;
        stopped.countDown();
        onStop.forEach(Runnable::run);
    }

    public void stopAfter(Duration timeout) {
        CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> stop("timed out after " + GoDuration.print(timeout)
                        + "; allow more with the customTimeouts resource option"));
    }
}
