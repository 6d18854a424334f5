package dev.purlin.kit.request;

import com.google.common.base.Stopwatch;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;

/** A request failed. Each client reads its server's errors once, and says here what they mean for trying again. */
public abstract class RequestFailure extends ProviderException {
    /** What became of the request. */
    public enum Fate {
        /** No connection was made, so nothing was done. */
        UNREACHABLE,
        /** Nothing was done, and it may work in a moment. */
        BUSY,
        /** The server may or may not have acted. */
        UNCERTAIN,
        /** The write's guard failed, since someone else wrote after our read. */
        STALE,
        /** The name or number is taken. */
        EXISTS,
        /** Asking again would not help. */
        REFUSED
    }

    private final Fate fate;

    /** Since the first failure of a row, so that a retry around another retry does not start its time afresh. */
    transient Stopwatch failing = Operation.stopwatch();

    protected RequestFailure(Fate fate, String message) {
        super(message);
        this.fate = fate;
    }

    public Fate fate() {
        return fate;
    }

    /** Whether a write that failed like this may yet take effect, as one may that was cancelled or timed out. */
    public static boolean isUncertain(RuntimeException failure) {
        return failure instanceof RequestFailure request ? request.fate == Fate.UNCERTAIN : Operation.isStopped();
    }
}
