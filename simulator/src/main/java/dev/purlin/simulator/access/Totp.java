package dev.purlin.simulator.access;

import dev.purlin.simulator.core.Cluster;
import java.nio.ByteBuffer;
import java.util.Locale;

/** A user's time-based second factor. Each code works once. */
public final class Totp {
    private static final int PERIOD_SECONDS = 30;

    private final Cluster cluster;
    private final Signer signer = new Signer("HmacSHA1");
    private long lastUsed;

    public Totp(Cluster cluster) {
        this.cluster = cluster;
    }

    public String code() {
        return code(cluster.now() / PERIOD_SECONDS);
    }

    boolean accept(String code) {
        long now = cluster.now() / PERIOD_SECONDS;
        for (long step = Math.max(now - 1, lastUsed + 1); step <= now + 1; step++) {
            if (code(step).equals(code)) {
                lastUsed = step;
                return true;
            }
        }
        return false;
    }

    private String code(long step) {
        byte[] hash = signer.sign(ByteBuffer.allocate(Long.BYTES).putLong(step).array());
        int number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
        return String.format(Locale.ROOT, "%06d", number % 1_000_000);
    }
}
