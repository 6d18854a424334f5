package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.http.Retry;
import java.util.function.BooleanSupplier;

/** What guarded writes of entries have in common. */
final class CheckAndSet {
    private CheckAndSet() {}

    /** Repeats a read and a guarded write until nobody else has written in between. */
    static void repeat(Consul consul, Object entry, BooleanSupplier attempt) {
        var retry = new Retry();
        while (!attempt.getAsBoolean()) {
            if (!retry.pause(consul.retryBudget(), entry + " changed meanwhile; reading it again")) {
                throw new ProviderException(entry + " keeps changing; stop whatever else writes it, and try again");
            }
        }
    }

    static void warnOfOverwriting(Object entry) {
        Operation.warn(entry + " exists already and is overwritten; `pulumi import` adopts an entry as it is");
    }
}
