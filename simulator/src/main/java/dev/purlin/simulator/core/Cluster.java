package dev.purlin.simulator.core;

import java.lang.reflect.Constructor;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * All state of one simulator. One handler or task runs at a time, so state needs no guard of its own; others get their
 * turn only while it waits in {@link #await} or {@link #sleep}.
 */
public final class Cluster {
    public static final String NAME = "simulated";

    /** The first is the one that takes the requests. */
    public static final List<String> NODES = List.of("pve1", "pve2", "pve3");

    private final ReentrantLock turn = new ReentrantLock();
    private final Condition changed = turn.newCondition();
    private final Map<Class<?>, Object> parts = new HashMap<>();
    private final Set<String> down = ConcurrentHashMap.newKeySet();
    private final AtomicLong secondsAhead = new AtomicLong();
    private final int majorVersion;

    public Cluster(int majorVersion) {
        this.majorVersion = majorVersion;
    }

    /** The cluster's one instance of a class, made on first use by its only constructor, which may take the cluster. */
    public <T> T part(Class<T> type) {
        return exclusively(() -> {
            if (!parts.containsKey(type)) {
                parts.put(type, make(type.getDeclaredConstructors()[0]));
            }
            return type.cast(Objects.requireNonNull(parts.get(type)));
        });
    }

    private Object make(Constructor<?> constructor) {
        try {
            constructor.setAccessible(true);
            return constructor.getParameterCount() == 0 ? constructor.newInstance() : constructor.newInstance(this);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make " + constructor.getName(), e);
        }
    }

    /** Runs the body while no handler or task does. */
    public <T> T exclusively(Supplier<T> body) {
        turn.lock();
        try {
            return body.get();
        } finally {
            changed.signalAll();
            turn.unlock();
        }
    }

    public void change(Runnable body) {
        exclusively(() -> {
            body.run();
            return this;
        });
    }

    /** Lets others run until the condition holds, and tells whether it came to that in time. */
    public boolean await(Duration limit, BooleanSupplier condition) {
        changed.signalAll();
        try {
            long left = limit.toNanos();
            while (left > 0 && !condition.getAsBoolean()) {
                left = changed.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiError.failure("received interrupt");
        }
        return condition.getAsBoolean();
    }

    public void sleep(Duration time) {
        await(time, () -> false);
    }

    /** Seconds since 1970 by the cluster's clock. */
    public long now() {
        return Instant.now().getEpochSecond() + secondsAhead.get();
    }

    public void advanceClock(Duration time) {
        secondsAhead.addAndGet(time.toSeconds());
    }

    public int majorVersion() {
        return majorVersion;
    }

    public static String address(String node) {
        return "192.0.2." + (11 + NODES.indexOf(node));
    }

    public boolean online(String node) {
        return !down.contains(node);
    }

    public void setOnline(String node, boolean online) {
        if (online) {
            down.remove(node);
        } else {
            down.add(node);
        }
    }

    /** Fails as forwarding a call to the node would. */
    public void reach(String node) {
        ApiError.failIf(
                !NODES.contains(node),
                "hostname lookup '" + node + "' failed - failed to get address info for: " + node
                        + ": Name or service not known");
        if (!online(node)) {
            throw new ApiError(595, "No route to host");
        }
    }
}
