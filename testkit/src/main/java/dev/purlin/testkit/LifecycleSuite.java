package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.host.State;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.opentest4j.TestAbortedException;

/** What every resource must do. A subclass gives the server and one {@link Scenario}. */
public abstract class LifecycleSuite {
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final String MARKER = "hush7e57";
    private static final List<String> ODD_TEXTS =
            List.of("/", ":", "../..", "a,b=c;d\r\n\"e\" %2F?#é", "pve1/99999999999999999999", "a:b/c:d/e|f");

    /** A new run of the provider against the suite's server. */
    protected abstract Plugin start();

    /** A new run of the provider whose requests meet the plan's faults, and that waits no longer than its patience. */
    protected abstract Plugin start(FaultPlan faults);

    /** Runs requests that carry text which the server has to refuse. */
    protected void withOddText(Runnable requests) {
        requests.run();
    }

    /** Is told the resource's token before each step. */
    protected void about(String token) {}

    /** How many requests that could change something the provider has sent to the server. */
    protected abstract long writes();

    /**
     * Called once for each step, and may prepare the server.
     *
     * @param unique lower-case letters and digits, at most six, that no other step uses
     */
    protected abstract Scenario scenario(String unique);

    /** A name that no other test in this process uses. */
    public static String unique() {
        return "t" + Integer.toString(NAMES.incrementAndGet() + 36 * 36, 36);
    }

    @TestFactory
    Stream<DynamicTest> lifecycle() {
        Set<Scenario.Part> excused = scenario(unique()).excused.keySet();
        var steps = new ArrayList<>(List.of(
                step("a preview writes nothing", this::previews),
                step("create, then nothing to do", this::creates),
                step("secret inputs stay secret", this::keepsSecrets),
                step(
                        "odd text is taken as text or refused clearly",
                        (scenario, resource) -> withOddText(() -> takesOddText(scenario, resource))),
                step("delete, twice", this::deletesTwice)));
        // `make soak` raises the number of seeds, and moves the outage on until a whole life has ended before it.
        int seeds = Integer.getInteger("purlin.seeds", 1);
        for (int seed = 0; seed < seeds; seed++) {
            var next = new AtomicLong(31L * getClass().getName().hashCode() + 1000L * seed);
            steps.add(step(
                    "faults, seed " + seed,
                    (scenario, resource) ->
                            survives(scenario, resource, () -> FaultPlan.passing(next.getAndIncrement()))));
        }
        steps.add(DynamicTest.dynamicTest("an outage", () -> {
            var struck = new AtomicBoolean();
            int answered = 1;
            do {
                int count = answered++;
                step(
                                "an outage after " + count,
                                (scenario, resource) ->
                                        struck.set(survives(scenario, resource, () -> FaultPlan.outageAfter(count))))
                        .getExecutable()
                        .execute();
            } while (seeds > 1 && struck.get());
        }));
        for (Scenario.Part part : Scenario.Part.values()) {
            if (!excused.contains(part)) {
                String name = part.name().toLowerCase(Locale.ROOT).replace('_', ' ');
                steps.add(step(name, (scenario, resource) -> run(part, scenario, resource)));
            }
        }
        return steps.stream();
    }

    private DynamicTest step(String name, BiConsumer<Scenario, Managed> test) {
        return DynamicTest.dynamicTest(name, () -> {
            Scenario scenario = scenario(unique());
            about(scenario.token);
            try (Plugin plugin = start()) {
                Managed resource = plugin.resource(scenario.token, unique());
                test.accept(scenario, resource);
                if (resource.exists()) {
                    inNewRun(resource, Managed::destroy);
                }
            } catch (TestAbortedException skipped) {
                throw skipped;
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(name + ": " + e.getMessage(), e);
            }
        });
    }

    private void previews(Scenario scenario, Managed resource) {
        long before = writes();
        assertThat(resource.preview(scenario.inputs).op()).isEqualTo(Step.Op.CREATE);
        scenario.inputs.fields().keySet().forEach(name -> resource.preview(scenario.inputs.with(name, UNKNOWN)));
        assertThat(writes()).isEqualTo(before);

        resource.up(scenario.inputs);
        long created = writes();
        scenario.changed.values().forEach(resource::preview);
        for (String name : scenario.inputs.fields().keySet()) {
            assertThat(resource.preview(scenario.inputs.with(name, UNKNOWN)).changes())
                    .as("changes when %s is unknown", name)
                    .containsKey(name);
        }
        resource.refresh();
        assertThat(writes()).isEqualTo(created);
    }

    private void creates(Scenario scenario, Managed resource) {
        resource.up(scenario.inputs);
        scenario.onServer.accept(resource);
        settled(resource, scenario.inputs);
    }

    private void keepsSecrets(Scenario scenario, Managed resource) {
        Value inputs = scenario.inputs.map(Value::hide);
        resource.up(inputs);
        settled(resource, inputs);
        for (String name : inputs.fields().keySet()) {
            assertThat(resource.output(name)).as("output %s", name).isInstanceOf(Value.Hidden.class);
            assertThat(resource.state().inputs().get(name)).as("input %s", name).isInstanceOf(Value.Hidden.class);
        }
    }

    private void takesOddText(Scenario scenario, Managed resource) {
        long before = writes();
        try (Plugin plugin = start()) {
            for (String odd : ODD_TEXTS) {
                refusesClearlyIfAtAll(odd, () -> plugin.importing(scenario.token, odd));
                refusesClearlyIfAtAll(odd, () -> resource.preview(withText(scenario.inputs, new Value.Str(odd))));
                Value secret = new Value.Str(MARKER + odd + MARKER).hide();
                refusesClearlyIfAtAll(odd, () -> resource.in(plugin).preview(withText(scenario.inputs, secret)));
                assertThat(plugin.warnings()).noneMatch(warning -> warning.contains(MARKER));
            }
        }
        assertThat(writes()).isEqualTo(before);
    }

    private static Value withText(Value value, Value text) {
        return value instanceof Value.Str ? text : value.map(inner -> withText(inner, text));
    }

    private static void refusesClearlyIfAtAll(String text, Runnable call) {
        try {
            call.run();
        } catch (Plugin.Failure refusal) {
            assertThat(refusal)
                    .as("for the text %s", Props.quote(text))
                    .hasMessageNotContainingAny("bug in Purlin", MARKER);
        }
    }

    private void deletesTwice(Scenario scenario, Managed resource) {
        resource.up(scenario.inputs);
        inNewRun(resource, Managed::destroy);
        inNewRun(resource, Managed::destroy);
        if (!scenario.outlivesDelete) {
            isGone(resource, scenario.inputs);
        }
    }

    /**
     * After each run under faults, one clean run reaches the declared state, with no duplicate and no orphan. Returns
     * whether any fault struck.
     */
    private boolean survives(Scenario scenario, Managed resource, Supplier<FaultPlan> faults) {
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
        settled(resource, updated);

        State last = resource.state();
        underFaults(resource, plans.get(3), run -> {
            if (run.exists()) {
                run.destroy();
            }
        });
        if (!scenario.outlivesDelete) {
            assertThat(listed(scenario)).as("objects left").isSubsetOf(before);
            isGone(resource.withState(last), updated);
        }
        return plans.stream().anyMatch(FaultPlan::hasStruck);
    }

    private void underFaults(Managed resource, FaultPlan faults, Consumer<Managed> action) {
        Managed run;
        try (Plugin plugin = start(faults)) {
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
        inNewRun(run, clean -> {
            action.accept(clean);
            resource.withState(clean.state());
        });
    }

    private Set<String> listed(Scenario scenario) {
        try (Plugin plugin = start()) {
            return plugin.list(scenario.token);
        }
    }

    private void run(Scenario.Part part, Scenario scenario, Managed created) {
        created.up(scenario.inputs);
        inNewRun(created, resource -> {
            switch (part) {
                case UPDATE, REMOVAL, REPLACEMENT -> changes(resource, given(scenario.changed, part), part);
                case DRIFT -> {
                    given(scenario.outside, part).accept(resource);
                    assertThat(resource.refresh()).isTrue();
                    assertThat(resource.up(scenario.inputs).changes())
                            .as("drift")
                            .isNotEmpty();
                    scenario.onServer.accept(resource);
                    settled(resource, scenario.inputs);
                }
                case OUTSIDE_DELETION -> {
                    given(scenario.outside, part).accept(resource);
                    isGone(resource, scenario.inputs);
                    resource.up(scenario.inputs);
                    scenario.onServer.accept(resource);
                }
                case IMPORT -> imports(scenario, resource);
            }
            created.withState(resource.state());
        });
    }

    private void changes(Managed resource, Value inputs, Scenario.Part part) {
        Step step = resource.up(inputs);
        assertThat(step.changes()).as("changes").isNotEmpty();
        assertThat(step.replaces())
                .as("replacement in %s", step.changes())
                .isEqualTo(part == Scenario.Part.REPLACEMENT);
        settled(resource, inputs);
    }

    private void imports(Scenario scenario, Managed resource) {
        try (Plugin plugin = start()) {
            Managed imported = plugin.importing(scenario.token, scenario.importId.apply(resource));
            assertThat(imported.id()).isEqualTo(resource.id());
            assertThat(imported.preview(imported.state().inputs()).changes())
                    .as("changes under the generated program")
                    .isEmpty();
            assertThat(imported.preview(scenario.inputs).changes().keySet())
                    .as("changes under the original program")
                    .allMatch(path -> scenario.unreadable.contains(
                            PropertyPath.parse(path).property()));
        }
    }

    /** After a refresh the object is out of the state or, if it is a collection of things, has them to add again. */
    private static void isGone(Managed resource, Value inputs) {
        if (resource.refresh()) {
            assertThat(resource.preview(inputs).changes().values())
                    .as("what is left to do for an object that is gone")
                    .isNotEmpty()
                    .containsOnly("ADD");
        }
    }

    private static void settled(Managed resource, Value inputs) {
        assertThat(resource.preview(inputs).changes()).as("changes after up").isEmpty();
        Value stored = resource.state().inputs().plain();
        assertThat(resource.refresh()).as("exists").isTrue();
        assertThat(resource.state().inputs().plain()).as("inputs after refresh").isEqualTo(stored);
        assertThat(resource.preview(inputs).changes())
                .as("changes after refresh")
                .isEmpty();
    }

    private void inNewRun(Managed resource, Consumer<Managed> action) {
        try (Plugin plugin = start()) {
            action.accept(resource.in(plugin));
        }
    }

    private static <T> T given(Map<Scenario.Part, T> parts, Scenario.Part part) {
        return Objects.requireNonNull(parts.get(part), "the scenario neither gives nor excuses " + part);
    }
}
