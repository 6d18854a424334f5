package dev.purlin.testkit;

import dev.purlin.kit.time.Clock;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;

/** A plugin's clock. It runs as any other until a test hurries it; from then on a pause takes next to no real time. */
public final class TestClock implements Clock {
    private static final Duration MOMENT = Duration.ofMillis(1);

    private final AtomicLong skipped = new AtomicLong();
    private volatile boolean hurried;

    public void hurry() {
        hurried = true;
    }

    public void advance(Duration duration) {
        skipped.addAndGet(duration.toNanos());
    }

    @Override
    public long nanos() {
        return System.nanoTime() + skipped.get();
    }

    @Override
    public void sleep(Duration duration, CountDownLatch unless) throws InterruptedException {
        if (hurried) {
            advance(duration);
        }
        REAL.sleep(hurried ? MOMENT : duration, unless);
    }
}
