package dev.purlin.kit.host;

import dev.purlin.kit.Change;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import java.util.Optional;
import java.util.function.Supplier;

/** A preview must get by without the server, which the same run may make, or give access to. */
final class Previews {
    private Previews() {}

    /** Empty if a read failed. */
    static <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(Operation.withoutRetries(work));
        } catch (ProviderException e) {
            Operation.checkRunning();
            return Optional.empty();
        }
    }

    static <R extends Record> void reviewAccess(Lifecycle<R> lifecycle, Change<R> change) {
        attempt(() -> lifecycle.reviewAccess(change)).ifPresent(effects -> effects.forEach(Effect::show));
    }
}
