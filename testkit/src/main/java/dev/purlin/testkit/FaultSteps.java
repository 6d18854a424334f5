package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Maps;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.host.State;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The steps of {@link LifecycleSuite} in which requests fail. */
record FaultSteps(LifecycleSuite suite) {
    /**
     * After each run under faults, one clean run reaches the declared state, with no duplicate and no orphan. Returns
     * whether any fault struck.
     */
    boolean survives(Scenario scenario, Managed resource, Supplier<FaultPlan> faults) {
        List<FaultPlan> plans = Stream.generate(faults).limit(4).toList();
        Set<String> before = listed(scenario);
        Value updated = scenario.changed.getOrDefault(Scenario.Part.UPDATE, scenario.inputs);

        underFaults(resource, plans.get(0), run -> run.up(scenario.inputs));
        scenario.onServer.accept(resource);
        Set<String> created = listed(scenario);
        assertThat(created.size() - before.size())
                .as("new objects among %s", created)
                .isLessThan(2);

        underFaults(resource, plans.get(1), run -> run.up(updated));
        underFaults(
                resource,
                plans.get(2),
                run -> assertThat(run.refresh()).as("exists").isTrue());
        resource.assertSettled(updated);

        State last = resource.state();
        underFaults(resource, plans.get(3), run -> {
            if (run.exists()) {
                run.destroy();
            }
        });
        if (!scenario.outlivesDelete) {
            assertThat(listed(scenario)).as("objects left").isSubsetOf(before);
            resource.withState(last).assertGone(updated);
        }
        return plans.stream().anyMatch(FaultPlan::hasStruck);
    }

    private void underFaults(Managed resource, FaultPlan faults, Consumer<Managed> action) {
        Managed run;
        try (Plugin plugin = suite.start(faults)) {
            plugin.clock.hurry();
            run = resource.in(plugin);
            try {
                action.accept(run);
            } catch (Plugin.Failure allowed) {
                assertThat(allowed).hasMessageNotContaining("bug in Purlin");
            }
        } finally {
            faults.end();
        }
        if (faults.hasStruck()) {
            Proofs.countFaultedRun();
        }
        suite.inNewRun(run, clean -> {
            action.accept(clean);
            resource.withState(clean.state());
        });
    }

    private Set<String> listed(Scenario scenario) {
        try (Plugin plugin = suite.start()) {
            return plugin.list(scenario.token);
        }
    }

    /** Once with a server that can be asked what it did, and once with one that then stays away. */
    void goesBack(Scenario scenario, Managed resource) {
        resource.up(scenario.inputs);
        for (boolean away : List.of(false, true)) {
            failUpdate(
                    scenario.changed.getOrDefault(Scenario.Part.FAILED_UPDATE, scenario.changed(Scenario.Part.UPDATE)),
                    resource,
                    away);
            try (Plugin plugin = suite.start()) {
                Managed back = resource.in(plugin);
                if (!away) {
                    Managed refreshed = resource.in(plugin);
                    refreshed.refresh();
                    assertThat(back.preview(scenario.inputs).changes())
                            .as("what the state says is to be put back")
                            .containsAllEntriesOf(Maps.filterKeys(
                                    refreshed.preview(scenario.inputs).changes(),
                                    path -> back.shape()
                                            .field(path)
                                            .filter(field -> field.has(Unlisted.class))
                                            .isEmpty()));
                }
                back.up(scenario.inputs);
                assertThat(plugin.warnings()).noneMatch(warning -> warning.contains("outside Pulumi"));
                scenario.onServer.accept(back);
                back.assertSettled(scenario.inputs);
                resource.following(back);
            }
        }
    }

    void failUpdate(Value inputs, Managed resource, boolean away) {
        FaultPlan faults = FaultPlan.refusalAfterWrite(away);
        try (Plugin plugin = suite.start(faults)) {
            plugin.clock.hurry();
            Managed run = resource.in(plugin);
            Throwable failure = catchThrowable(() -> run.up(inputs));
            // A resource may find that the write was made, and go on with a warning.
            assertThat(failure == null ? String.join("\n", plugin.warnings()) : failure.getMessage())
                    .contains(FaultPlan.REFUSAL);
            resource.following(run);
        } finally {
            faults.end();
        }
        assertThat(faults.hasStruck()).as("the refusal struck").isTrue();
    }
}
