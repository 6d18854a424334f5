package dev.purlin.kit.request;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.request.RequestFailure.Fate;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * When a request is sent again. A caller states only whether that is safe, and how to find out what a lost write did.
 *
 * @param budget how long passing faults are waited out, from the first of them
 * @param patience how long a server may stay silent
 */
public record Requests(Duration budget, Duration patience) {
    /** A wrong address is likelier than a server that is about to come back. */
    private static final Duration UNREACHABLE_BUDGET = Duration.ofSeconds(5);

    public static Requests of(Environment environment) {
        return new Requests(
                duration(environment, "PURLIN_RETRY_TIMEOUT"), duration(environment, "PURLIN_REQUEST_TIMEOUT"));
    }

    private static Duration duration(Environment environment, String variable) {
        try {
            return environment.first(variable).map(GoDuration::parse).orElse(Duration.ofMinutes(1));
        } catch (IllegalArgumentException e) {
            throw new ProviderException(variable + " " + e.getMessage(), e);
        }
    }

    /** The same with another budget; zero asks just once. */
    public Requests within(Duration other) {
        return new Requests(other, patience);
    }

    /** A wait for something that is on its way, such as a replica. */
    public Wait waiting(String status) {
        return new Wait(budget, status);
    }

    /** Sends a request. One that is not repeatable goes again only after faults that prove it was not acted on. */
    public <T> T send(boolean repeatable, Supplier<T> request) {
        return repeatable
                ? repeat(request, Fate.UNREACHABLE, Fate.BUSY, Fate.UNCERTAIN)
                : repeat(request, Fate.UNREACHABLE, Fate.BUSY);
    }

    /**
     * A write that must not happen twice. When its outcome is unknown the lookup decides: what it finds is the result,
     * and only if it finds nothing is the request sent again.
     */
    public <T> T create(Supplier<T> request, Supplier<Optional<T>> lookup) {
        var row = new Row();
        for (boolean again = false; ; again = true) {
            try {
                return request.get();
            } catch (RequestFailure e) {
                boolean uncertain = e.fate() == Fate.UNCERTAIN;
                // A refusal of the second attempt may be the first one landing late.
                if (!uncertain && !again) {
                    throw e;
                }
                boolean mayRetry = uncertain && row.pauseAfter(e);
                Optional<T> found = lookup.get();
                if (found.isPresent()) {
                    return found.get();
                }
                if (!mayRetry) {
                    throw e;
                }
            }
        }
    }

    /** Runs a read and the write that carries its guard, and both again while others get in between. */
    public void guarded(Runnable readThenWrite) {
        repeat(done(readThenWrite), Fate.STALE);
    }

    /** The same for work whose read shows what an earlier attempt did, so that it can follow a lost reply too. */
    public void converge(Runnable readThenWrite) {
        repeat(done(readThenWrite), Fate.STALE, Fate.UNCERTAIN);
    }

    /** Repeats work for as long as it fails in one of these ways. */
    public <T> T repeat(Supplier<T> work, Fate... passing) {
        return repeat(work, failure -> List.of(passing).contains(failure.fate()), () -> false);
    }

    /** After an attempt that has {@code advanced}, the budget starts afresh. */
    public <T> T repeat(Supplier<T> work, Predicate<RequestFailure> passing, BooleanSupplier advanced) {
        var row = new Row();
        while (true) {
            try {
                return work.get();
            } catch (RequestFailure e) {
                row = advanced.getAsBoolean() ? new Row() : row;
                if (!passing.test(e) || !row.pauseAfter(e)) {
                    throw e;
                }
            }
        }
    }

    private static Supplier<Boolean> done(Runnable work) {
        return () -> {
            work.run();
            return true;
        };
    }

    /** Failures in a row. A stall uses up the whole patience, so their time starts when the first one is known. */
    private final class Row {
        private final Backoff backoff = new Backoff();
        private @Nullable Stopwatch failing;

        /** False if there is to be no other attempt. */
        boolean pauseAfter(RequestFailure failure) {
            failing = Objects.requireNonNullElse(failing, failure.failing);
            failure.failing = failing;
            Duration limit = failure.fate() == Fate.UNREACHABLE ? Comparators.min(budget, UNREACHABLE_BUDGET) : budget;
            if (!Operation.allowsRetries() || failing.elapsed().compareTo(limit) >= 0) {
                return false;
            }
            backoff.pause("retrying: " + failure.getMessage());
            return true;
        }
    }
}
