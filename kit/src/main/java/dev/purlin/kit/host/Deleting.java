package dev.purlin.kit.host;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Declaration;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Look;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** One delete, which spares what the stack still declares. */
record Deleting<R extends Record>(
        Lifecycle<R> lifecycle,
        Ref<R> ref,
        Declaration declaration,
        String doing,
        Run run,
        Claims.Owner owner,
        boolean isPreview)
        implements Delete<R> {
    static <R extends Record> Deleting<R> of(ResourceType<R> type, Writing.Call call, State old, boolean replacing) {
        var owner = new Claims.Owner(call.urn(), Notes.in(old.outputs()).serial());
        return new Deleting<>(
                type.lifecycle(),
                type.ref(old),
                type.declaration(call.urn(), old),
                replacing ? "replacing" : "deleting",
                call.run(),
                owner,
                call.preview());
    }

    void carryOut() {
        if (isSpared()) {
            Operation.info("the stack still declares this object, so it stays on the server");
        } else {
            new Execution(run.requests())
                    .run(
                            this::announced,
                            needs -> run.preflight().enforce(owner.urn(), needs, problems()),
                            () -> false);
        }
        run.claims().deleted(owner);
    }

    boolean isSpared() {
        List<Address> addresses = lifecycle.addresses(ref);
        return !addresses.isEmpty() && claimed(addresses).containsAll(addresses);
    }

    private Plan announced() {
        Plan plan = lifecycle.planDelete(this);
        plan.effects().forEach(effect -> Operation.info(effect.text()));
        return plan;
    }

    /** Shows the effects, and returns what stands in the way. */
    List<String> foresee() {
        var needs = new ArrayList<>(lifecycle.needs(Act.DELETE, ref.known(), look()));
        Previews.attempt(() -> lifecycle.planDelete(this)).ifPresent(plan -> {
            plan.effects().forEach(Effect::show);
            needs.addAll(plan.needs());
        });
        return run.preflight().foresee(owner.urn(), needs, problems());
    }

    private Problems problems() {
        return new Problems(ref.properties());
    }

    @Override
    public Look look() {
        return run.look(owner.urn());
    }

    @Override
    public Set<Address> claimed(Collection<Address> addresses) {
        return run.claims().ofOthers(owner, addresses);
    }
}
