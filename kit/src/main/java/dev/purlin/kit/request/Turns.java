package dev.purlin.kit.request;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.purlin.kit.Operation;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Lets the calls of one provider take turns, and share what is worked out once. */
public final class Turns {
    private static final long LOOK_EVERY_MILLIS = 20;

    private final Map<String, Lock> locks = new ConcurrentHashMap<>();
    private final Map<String, Object> facts = new ConcurrentHashMap<>();

    /** Runs work while no other work of the same name runs. */
    public <T> T take(String name, Supplier<T> work) {
        return holding(locks.computeIfAbsent(name, unused -> new ReentrantLock()), work);
    }

    /** Works something out once for this provider's run. A failure is not remembered. */
    @SuppressWarnings("unchecked") // Each name is used with one type.
    public <T> T once(String name, Supplier<T> compute) {
        Object known = facts.get(name);
        if (known != null) {
            return (T) known;
        }
        return take("once " + name, () -> {
            T value = facts.containsKey(name) ? (T) facts.get(name) : compute.get();
            facts.put(name, value);
            return value;
        });
    }

    /** Runs work under a lock, for which it waits no longer than the operation runs. */
    public static <T> T holding(Lock lock, Supplier<T> work) {
        while (!Uninterruptibles.tryLockUninterruptibly(lock, LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS)) {
            Operation.checkRunning();
        }
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
