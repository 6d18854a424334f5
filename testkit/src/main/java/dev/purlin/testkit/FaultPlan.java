package dev.purlin.testkit;

import dev.purlin.kit.format.GoDuration;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Decides which requests of one run meet a fault. */
public final class FaultPlan {
    /** How long a provider under faults should wait for a reply, and a stall lasts longer than that. */
    public static final Duration PATIENCE = Duration.ofSeconds(1);

    /** What a server says of a write that it has made. */
    public static final String REFUSAL = "something went wrong afterwards";

    public enum Fault {
        /** 429, before the server acts. */
        TOO_MANY_REQUESTS,
        /** 503, before the server acts. */
        UNAVAILABLE,
        /** The server's own word for a cluster that cannot act just now. */
        NO_LEADER,
        /** The connection is closed before the server acts. */
        RESET,
        /** The server acts and the connection is closed without a reply. */
        LOST_REPLY,
        /** The server acts and its reply breaks off. */
        CUT_REPLY,
        /** Nothing comes until the client gives up. */
        STALL,
        /** The server acts, and then answers that it has failed. */
        LATE_REFUSAL
    }

    private static final List<Fault> PASSING = List.copyOf(EnumSet.complementOf(EnumSet.of(Fault.LATE_REFUSAL)));

    private final Function<Boolean, Optional<Fault>> choice;
    private final Duration retryTimeout;
    private boolean struck;
    private boolean over;

    private FaultPlan(Duration retryTimeout, Function<Boolean, Optional<Fault>> choice) {
        this.retryTimeout = retryTimeout;
        this.choice = choice;
    }

    /** Faults that pass: never more than two come in a row. The first read and write are hit, and later writes more often than reads. */
    static FaultPlan passing(long seed) {
        var random = new Random(seed);
        var inARow = new AtomicInteger();
        var wrote = new AtomicBoolean();
        var read = new AtomicBoolean();
        return new FaultPlan(Duration.ofSeconds(30), write -> {
            boolean first = !(write ? wrote : read).getAndSet(true);
            if (inARow.getAndIncrement() == 2 || (random.nextInt(100) >= (write ? 60 : 15) && !first)) {
                inARow.set(0);
                return Optional.empty();
            }
            // A stall takes seconds, so it is rare.
            Fault fault = PASSING.get(random.nextInt(PASSING.size()));
            return Optional.of(fault == Fault.STALL && random.nextInt(16) > 0 ? Fault.LOST_REPLY : fault);
        });
    }

    /** The server answers this many requests, counted from the first write, and then stays away. */
    static FaultPlan outageAfter(int requests) {
        var answered = new AtomicInteger();
        return new FaultPlan(
                Duration.ofMillis(1),
                write -> (write || answered.get() > 0 || requests == 0) && answered.incrementAndGet() > requests
                        ? Optional.of(Fault.RESET)
                        : Optional.empty());
    }

    /** The first write is made and then refused. After that the server may stay {@code away}. */
    static FaultPlan refusalAfterWrite(boolean away) {
        var refused = new AtomicBoolean();
        return new FaultPlan(Duration.ofMillis(1), write -> {
            if (refused.get()) {
                return Optional.of(Fault.RESET).filter(reset -> away);
            }
            refused.set(write);
            return Optional.of(Fault.LATE_REFUSAL).filter(refusal -> write);
        });
    }

    /** The variables that make a provider wait no longer than this plan needs. */
    public Map<String, String> variables() {
        return Map.of(
                "PURLIN_REQUEST_TIMEOUT",
                GoDuration.print(PATIENCE),
                "PURLIN_RETRY_TIMEOUT",
                GoDuration.print(retryTimeout));
    }

    /** The fault for the next request, if any. */
    public synchronized Optional<Fault> next(boolean write) {
        Optional<Fault> fault = over ? Optional.empty() : choice.apply(write);
        struck |= fault.isPresent();
        return fault;
    }

    synchronized boolean hasStruck() {
        return struck;
    }

    synchronized void end() {
        over = true;
    }
}
