package dev.purlin.kit.host;

import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Step;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.request.Requests;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Carries out plans: the needs of all steps first, then the steps, and all of it again after a failed guard. */
final class Execution {
    private final Requests requests;
    private boolean begun;
    private boolean advanced;
    private boolean replans;

    Execution(Requests requests) {
        this.requests = requests;
    }

    /** Whether any step was started. */
    boolean hasBegun() {
        return begun;
    }

    /** Whether any step was completed. */
    boolean hasAdvanced() {
        return advanced;
    }

    /**
     * @param check throws if one of the needs is unmet
     * @param progressed whether the last attempt got further than the one before it
     */
    void run(Supplier<Plan> planner, Consumer<List<Need>> check, BooleanSupplier progressed) {
        requests.repeat(
                () -> {
                    Plan plan;
                    do {
                        replans = false;
                        plan = planner.get();
                        check.accept(plan.needs());
                        run(plan);
                    } while (plan.continues());
                    return true;
                },
                failure -> failure.fate() == RequestFailure.Fate.STALE
                        || (replans && failure.fate() == RequestFailure.Fate.UNCERTAIN),
                progressed);
    }

    private void run(Plan plan) {
        try {
            for (Step step : plan.steps()) {
                if (plan.steps().size() > 1) {
                    Operation.status(step.summary());
                }
                begun = true;
                replans = step.replans();
                step.action().run();
                advanced = true;
            }
        } catch (ProviderException e) {
            plan.onFailure().accept(e);
            throw e;
        } finally {
            plan.always().run();
        }
        plan.onSuccess().run();
    }
}
