package dev.purlin.kit.http;

import dev.purlin.kit.Environment;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.format.GoDuration;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Tries again with growing, jittered pauses, for a bounded time. The pauses end when the operation is stopped. */
public final class Retry {
    private static final long FIRST_PAUSE_MILLIS = 25;
    private static final long LONGEST_PAUSE_MILLIS = 2_000;

    private final long start = System.nanoTime();
    private long pause = FIRST_PAUSE_MILLIS;

    /** How long passing faults are waited out: {@code PURLIN_RETRY_TIMEOUT}, or one minute. */
    public static Duration budget(Environment environment) {
        return duration(environment, "PURLIN_RETRY_TIMEOUT", Duration.ofMinutes(1));
    }

    /** How long a server may stay silent: {@code PURLIN_REQUEST_TIMEOUT}, or one minute. */
    public static Duration patience(Environment environment) {
        return duration(environment, "PURLIN_REQUEST_TIMEOUT", Duration.ofMinutes(1));
    }

    private static Duration duration(Environment environment, String variable, Duration fallback) {
        try {
            return environment.first(variable).map(GoDuration::parse).orElse(fallback);
        } catch (IllegalArgumentException e) {
            throw new ProviderException(variable + " " + e.getMessage(), e);
        }
    }

    /** Pauses before the next attempt, with a status line. False if the time since this was made is used up. */
    public boolean pause(Duration budget, String reason) {
        if (System.nanoTime() - start >= budget.toNanos()) {
            return false;
        }
        if (pause > 8 * FIRST_PAUSE_MILLIS) {
            Operation.status(reason);
        }
        Operation.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(pause / 2, pause + 1)));
        pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
        return true;
    }
}
