package dev.purlin.kit.request;

import com.google.common.base.Stopwatch;
import dev.purlin.kit.Operation;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A list that many resources each need one row of. One reply serves each of them once, so a resource that asks again,
 * as it does after its own write, gets a newer one.
 */
public final class SharedRead<T> {
    private static final Duration OLDEST = Duration.ofMinutes(1);

    /** A stack with no more objects of a kind than this never pays for a list of all that the cluster has. */
    private static final int FEW = 12;

    private record Reply<T>(T value, long begun, Stopwatch age, Set<Object> served) {}

    private final Supplier<T> read;
    private final Lock lock = new ReentrantLock();

    /** Puts questions, reads and drops in order. */
    private final AtomicLong events = new AtomicLong();

    private final AtomicLong askers = new AtomicLong();
    private volatile long dropped;
    private @Nullable Reply<T> last;
    private @Nullable RequestFailure failure;
    private long failed;

    public SharedRead(Supplier<T> read) {
        this.read = read;
    }

    /** A recent reply that this reader has not had yet. */
    public T get(Object reader) {
        Reply<T> reply = reply(old -> isRecent(old) && old.served().add(reader));
        reply.served().add(reader);
        return reply.value();
    }

    /** The same once many have asked. The first few get none, and read their own object. */
    public Optional<T> ifMany(Object reader) {
        return askers.incrementAndGet() > FEW ? Optional.of(get(reader)) : Optional.empty();
    }

    /** A recent reply, for a caller that goes on to ask the server about what it finds there. */
    public T hint() {
        return reply(SharedRead::isRecent).value();
    }

    /** A reply to a request that was sent after this call began. */
    public T fresh() {
        return reply(old -> false).value();
    }

    /** Notes a write that may have outdated the list. */
    public void drop() {
        dropped = events.incrementAndGet();
    }

    private static boolean isRecent(Reply<?> reply) {
        return reply.age().elapsed().compareTo(OLDEST) < 0;
    }

    private Reply<T> reply(Predicate<Reply<T>> serves) {
        return Operation.glance()
                .map(glance -> glance.once(this, () -> newest(old -> false)))
                .orElseGet(() -> newest(serves));
    }

    private Reply<T> newest(Predicate<Reply<T>> serves) {
        long asked = events.incrementAndGet();
        return Turns.holding(lock, () -> {
            if (last != null && last.begun() > dropped && (last.begun() > asked || serves.test(last))) {
                return last;
            }
            // Otherwise all who queued behind an outage would wait it out one after another.
            if (failure != null && failed > asked) {
                throw failure;
            }
            try {
                long begun = events.incrementAndGet();
                last = new Reply<>(read.get(), begun, Operation.stopwatch(), ConcurrentHashMap.newKeySet());
                return last;
            } catch (RequestFailure e) {
                failure = e;
                failed = events.incrementAndGet();
                throw e;
            }
        });
    }
}
