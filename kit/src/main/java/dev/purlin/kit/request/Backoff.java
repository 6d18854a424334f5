package dev.purlin.kit.request;

import dev.purlin.kit.Operation;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Growing, jittered pauses between attempts. */
final class Backoff {
    private static final long FIRST_MILLIS = 25;
    private static final long LONGEST_MILLIS = 2_000;

    private long millis = FIRST_MILLIS;

    /** The status line is shown once the pauses are long enough to notice. */
    void pause(String status) {
        if (millis > 8 * FIRST_MILLIS) {
            Operation.status(status);
        }
        Operation.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis + 1)));
        millis = Math.min(2 * millis, LONGEST_MILLIS);
    }
}
