package dev.purlin.kit;

import com.google.common.base.Stopwatch;
import com.google.common.base.Ticker;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.time.Clock;
import java.time.Duration;
import java.util.Optional;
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
            ThreadLocal.withInitial(() -> new Operation((level, message) -> {}, Clock.REAL));

    private static final Duration AFTERMATH = Duration.ofSeconds(10);

    private final BiConsumer<Level, String> log;
    private final Clock clock;
    private final Optional<Glance> glance;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final Set<Runnable> onStop = ConcurrentHashMap.newKeySet();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile String stopReason = "";
    private volatile Optional<Deadline> deadline = Optional.empty();
    private volatile boolean patient = true;
    private volatile boolean quiet;

    private record Deadline(long nanos, String reason) {}

    public Operation(BiConsumer<Level, String> log, Clock clock) {
        this(log, clock, Optional.empty());
    }

    Operation(BiConsumer<Level, String> log, Clock clock, Optional<Glance> glance) {
        this.glance = glance;
        this.log = log;
        this.clock = clock;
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

    /** Finds out what a failure has left. It gets a few seconds of its own, even after a cancel, and says nothing. */
    public static <T> T afterwards(Supplier<T> look) {
        var own = new Operation((level, message) -> {}, current().clock);
        own.stopAfter(AFTERMATH);
        return own.run(look);
    }

    /** Runs work that is not worth waiting for, so that no request in it is tried again. */
    public static <T> T withoutRetries(Supplier<T> work) {
        Operation operation = current();
        boolean before = operation.patient;
        operation.patient = false;
        try {
            return work.get();
        } finally {
            operation.patient = before;
        }
    }

    /** Runs work whose messages would only be repeated later. */
    public static <T> T quietly(Supplier<T> work) {
        Operation operation = current();
        boolean before = operation.quiet;
        operation.quiet = true;
        try {
            return work.get();
        } finally {
            operation.quiet = before;
        }
    }

    /** Empty for the engine's calls. */
    public static Optional<Glance> glance() {
        return current().glance;
    }

    public static boolean allowsRetries() {
        return current().patient;
    }

    /** A running stopwatch on this operation's clock. */
    public static Stopwatch stopwatch() {
        Clock clock = current().clock;
        return Stopwatch.createStarted(new Ticker() {
            @Override
            public long read() {
                return clock.nanos();
            }
        });
    }

    /** Shows a warning, once however often a retry repeats it. */
    public static void warn(String message) {
        if (!current().quiet && current().warned.add(message)) {
            current().log.accept(Level.WARNING, message);
        }
    }

    public static void info(String message) {
        if (!current().quiet) {
            current().log.accept(Level.INFO, message);
        }
    }

    public static void status(String message) {
        current().log.accept(Level.STATUS, message);
    }

    public static boolean isStopped() {
        return current().stopped.getCount() == 0;
    }

    /** Throws if the user cancelled or the resource's timeout has passed. */
    public static void checkRunning() {
        Operation operation = current();
        operation
                .deadline
                .filter(end -> end.nanos() - operation.clock.nanos() <= 0)
                .ifPresent(end -> operation.stop(end.reason()));
        if (operation.stopped.getCount() == 0) {
            throw new ProviderException(operation.stopReason);
        }
    }

    /** Waits, but no longer than the operation runs. */
    public static void sleep(Duration duration) {
        try {
            current().clock.sleep(duration, current().stopped);
            checkRunning();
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

    /** The timer is for work that is blocked, and so never looks at the clock. */
    public void stopAfter(Duration timeout) {
        var end = new Deadline(
                clock.nanos() + timeout.toNanos(),
                "timed out after " + GoDuration.print(timeout)
                        + "; allow more with the customTimeouts resource option");
        deadline = deadline.filter(earlier -> earlier.nanos() - end.nanos() < 0).or(() -> Optional.of(end));
        CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> stop(end.reason()));
    }
}
