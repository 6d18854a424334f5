package dev.purlin.cli;

import com.google.common.collect.Comparators;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.Session;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Wakes a watcher when a server says that something has changed, and otherwise after an interval. */
final class Alarm {
    /** Changes come in bursts. */
    private static final Duration SETTLING = Duration.ofMillis(300);

    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);

    private final Duration interval;
    private final Semaphore rung = new Semaphore(0);
    private final Set<Session<?>> watched = new HashSet<>();

    Alarm(Duration interval) {
        this.interval = interval;
    }

    void await(Collection<Session<?>> sessions) throws InterruptedException {
        sessions.stream()
                .filter(watched::add)
                .flatMap(session -> session.watches().stream())
                .forEach(watch -> {
                    var thread = new Thread(() -> follow(watch));
                    thread.setDaemon(true);
                    thread.start();
                });
        if (rung.tryAcquire(interval.toMillis(), TimeUnit.MILLISECONDS)) {
            Thread.sleep(SETTLING.toMillis());
            rung.drainPermits();
        }
    }

    /** Rings also when a watch that worked fails, and when it works again. One that keeps failing is tried less often. */
    private void follow(Runnable watch) {
        Duration pause = FIRST_RETRY;
        while (true) {
            try {
                Operation.withoutRetries(() -> {
                    watch.run();
                    return true;
                });
                rung.release();
                pause = FIRST_RETRY;
            } catch (ProviderException e) {
                if (pause.equals(FIRST_RETRY)) {
                    rung.release();
                }
                Operation.sleep(Comparators.min(pause, interval));
                pause = pause.plus(FIRST_RETRY);
            }
        }
    }
}
