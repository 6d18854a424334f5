package dev.purlin.kit.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.request.RequestFailure.Fate;
import dev.purlin.kit.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RequestsTest {
    private static final Requests DEFAULTS = Requests.of(new Environment(Map.of()));

    private final AtomicLong now = new AtomicLong();
    private final AtomicInteger attempts = new AtomicInteger();
    private final Operation operation = new Operation((level, message) -> {}, new Clock() {
        @Override
        public long nanos() {
            return now.get();
        }

        @Override
        public void sleep(Duration duration, CountDownLatch unless) {
            now.addAndGet(duration.toNanos());
        }
    });

    private static RequestFailure failure(Fate fate) {
        return new RequestFailure(fate, "it failed") {};
    }

    private <T> Supplier<T> failing(Fate fate) {
        return () -> {
            attempts.incrementAndGet();
            throw failure(fate);
        };
    }

    private Duration timeOf(Supplier<?> work) {
        assertThatThrownBy(() -> operation.run(work)).isInstanceOf(ProviderException.class);
        return Duration.ofNanos(now.getAndSet(0));
    }

    @Test
    void aStallIsRetriedThoughItLastedAsLongAsTheRetryTimeout() {
        assertThat(operation.run(() -> DEFAULTS.send(true, () -> {
                    if (attempts.incrementAndGet() == 1) {
                        now.addAndGet(DEFAULTS.patience().toNanos());
                        throw failure(Fate.UNCERTAIN);
                    }
                    return "answer";
                })))
                .isEqualTo("answer");
    }

    @Test
    void eachFateHasItsBudgetAndARetryAroundAnotherAddsNone() {
        assertThat(timeOf(() -> DEFAULTS.send(false, failing(Fate.UNCERTAIN)))).isZero();
        assertThat(timeOf(() -> DEFAULTS.send(true, failing(Fate.REFUSED)))).isZero();
        assertThat(timeOf(() -> Operation.withoutRetries(() -> DEFAULTS.send(true, failing(Fate.BUSY)))))
                .isZero();
        assertThat(attempts).hasValue(3);
        assertThat(timeOf(() -> DEFAULTS.send(false, failing(Fate.UNREACHABLE))).toSeconds())
                .isBetween(5L, 7L);
        assertThat(timeOf(() -> DEFAULTS.repeat(() -> DEFAULTS.send(true, failing(Fate.BUSY)), Fate.BUSY))
                        .toSeconds())
                .isBetween(60L, 62L);
    }

    @Test
    void aLostCreateIsSentAgainOnlyIfItIsNotThere() {
        assertThat(operation.run(() -> DEFAULTS.create(
                        failing(Fate.UNCERTAIN), () -> Optional.of("there").filter(found -> attempts.get() == 2))))
                .isEqualTo("there");
        assertThat(attempts).hasValue(2);
    }

    @Test
    void aWaitEndsAtTheDeadline() {
        operation.stopAfter(Duration.ofMinutes(10));
        assertThatThrownBy(() -> operation.run(() -> new Wait(Duration.ofHours(1), "waiting").until(() -> false)))
                .hasMessageContaining("timed out after 10m");
    }

    @Test
    void soDoesTheWaitForATurn() {
        var turns = new Turns();
        operation.stopAfter(Duration.ofMinutes(10));
        now.addAndGet(Duration.ofMinutes(10).toNanos());
        Throwable waiting = turns.take(
                "node",
                () -> catchThrowable(CompletableFuture.supplyAsync(
                        () -> operation.run(() -> turns.take("node", () -> true)))::join));
        assertThat(waiting).hasMessageContaining("timed out after 10m");
    }

    @Test
    void aSharedReadServesEachReaderOnceUntilItIsOldOrDropped() {
        var list = new SharedRead<>(attempts::incrementAndGet);
        List<Integer> replies = operation.run(() -> {
            var seen = new ArrayList<>(
                    List.of(list.get("a"), list.get("b"), list.hint(), list.get("a"), list.get("b"), list.fresh()));
            list.drop();
            seen.add(list.get("c"));
            now.addAndGet(Duration.ofMinutes(1).toNanos());
            seen.add(list.hint());
            return seen;
        });
        assertThat(replies).containsExactly(1, 1, 1, 2, 2, 3, 4, 5);
    }
}
