package dev.purlin.kit.host;

import dev.purlin.kit.Address;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** One delete, which spares what the stack still declares. */
record Deleting<R extends Record>(Lifecycle<R> lifecycle, Ref<R> ref, String doing, Run run, Claims.Owner owner)
        implements Delete<R> {
    void carryOut() {
        List<Address> addresses = lifecycle.addresses(ref);
        if (!addresses.isEmpty() && claimed(addresses).containsAll(addresses)) {
            Operation.info("the stack still declares this object, so it stays on the server");
        } else {
            new Execution(run.requests())
                    .run(() -> lifecycle.planDelete(this), () -> new Problems(ref.properties()), () -> false);
        }
        run.claims().deleted(owner);
    }

    void warnOfEffects() {
        lifecycle.planDelete(this).effects().forEach(effect -> Operation.warn(effect.text()));
    }

    @Override
    public Set<Address> claimed(Collection<Address> addresses) {
        return run.claims().ofOthers(owner, addresses);
    }
}
