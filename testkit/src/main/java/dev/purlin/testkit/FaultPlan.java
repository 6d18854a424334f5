package dev.purlin.testkit;

import java.time.Duration;
import java.util.Optional;
import java.util.Random;

/** Decides, from a seed, which requests meet a fault. Faults pass: never more than two come in a row. */
public final class FaultPlan {
    /** How long a provider under faults should wait for a reply, and a stall lasts longer than that. */
    public static final Duration PATIENCE = Duration.ofSeconds(2);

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
        STALL
    }

    private final Random random;
    private int inARow;
    private boolean over;

    FaultPlan(long seed) {
        random = new Random(seed);
    }

    /** The fault for the next request, if any. Writes are hit more often, since they are fewer and matter more. */
    public synchronized Optional<Fault> next(boolean write) {
        if (over || inARow == 2 || random.nextInt(100) >= (write ? 60 : 15)) {
            inARow = 0;
            return Optional.empty();
        }
        inARow++;
        // A stall takes seconds, so it is rare.
        Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
        return Optional.of(fault == Fault.STALL && random.nextInt(16) > 0 ? Fault.LOST_REPLY : fault);
    }

    synchronized void end() {
        over = true;
    }
}
