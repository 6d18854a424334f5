package dev.purlin.kit.request;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.format.GoDuration;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Asks again and again until something has come about.
 *
 * @param status what is waited for, as in "waiting for the agent"
 */
public record Wait(Duration limit, Supplier<String> status) {
    private static final Duration SHORTEST = Duration.ofMillis(15);
    private static final Duration NOTICEABLE = Duration.ofMillis(100);
    private static final Duration LONGEST = Duration.ofSeconds(2);

    public Wait(Duration limit, String status) {
        this(limit, () -> status);
    }

    /** The first answer that passes the test, or the last one when the time is up. */
    public <T> T poll(Supplier<T> ask, Predicate<T> settled) {
        Stopwatch waited = Operation.stopwatch();

        T answer = ask.get();
        while (!settled.test(answer) && waited.elapsed().compareTo(limit) < 0) {
            // So an end is noticed at most a quarter late.
            Duration pause = Comparators.min(
                    LONGEST, Comparators.max(SHORTEST, waited.elapsed().dividedBy(4)));
            if (pause.compareTo(NOTICEABLE) > 0) {
                Duration seconds = Duration.ofSeconds(waited.elapsed().toSeconds());
                Operation.status(status.get() + (seconds.isZero() ? "" : " (" + GoDuration.print(seconds) + ")"));
            }
            Operation.sleep(pause);
            answer = ask.get();
        }
        return answer;
    }

    /** False if the time ran out. */
    public boolean until(BooleanSupplier condition) {
        return poll(condition::getAsBoolean, met -> met);
    }

    public void require(BooleanSupplier condition, String otherwise) {
        if (!until(condition)) {
            throw new ProviderException(otherwise);
        }
    }
}
