package dev.purlin.kit.time;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Where waits get their time from, so that a test can make it pass at once. */
public interface Clock {
    Clock REAL = new Clock() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public void sleep(Duration duration, CountDownLatch unless) throws InterruptedException {
            boolean unused = unless.await(duration.toNanos(), TimeUnit.NANOSECONDS);
        }
    };

    /** A reading that means something only beside another. */
    long nanos();

    /** Lets the time pass, unless the latch opens first. */
    void sleep(Duration duration, CountDownLatch unless) throws InterruptedException;
}
