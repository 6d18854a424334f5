package dev.purlin.proxmox.file;

import com.google.common.base.Stopwatch;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** Copies content a block at a time, with a status line, until {@code timeoutUpload} is used up. */
final class Progress {
    private static final int BLOCK = 256 << 10;
    private static final long STEP = 16L << 20;

    private final Stopwatch spent = Operation.stopwatch();
    private final Duration timeout;

    Progress(Duration timeout) {
        this.timeout = timeout;
    }

    Duration left() {
        return timeout.minus(spent.elapsed());
    }

    void copy(String what, Source source, OutputStream out) throws IOException {
        try (InputStream in = source.read()) {
            if (copy(what, in, source.size(), out) != source.size() || in.read() >= 0) {
                throw new ProviderException(
                        "sourceFile.path changed while " + what + "; try again once it is complete");
            }
        }
    }

    /** Copies up to {@code size} bytes, or all if that is negative, and returns how many there were. */
    long copy(String what, InputStream in, long size, OutputStream out) throws IOException {
        var block = new byte[BLOCK];
        long done = 0;
        while (done != size) {
            Operation.checkRunning();
            if (left().isNegative()) {
                throw new ProviderException(what + " timed out; raise timeoutUpload");
            }
            int count = in.read(block, 0, (int) (size < 0 ? BLOCK : Math.min(BLOCK, size - done)));
            if (count < 0) {
                break;
            }
            out.write(block, 0, count);
            if ((done + count) / STEP > done / STEP) {
                Operation.status(
                        what + ": " + ((done + count) >> 20) + (size < 0 ? "" : " of " + (size >> 20)) + " MiB");
            }
            done += count;
        }
        return done;
    }
}
