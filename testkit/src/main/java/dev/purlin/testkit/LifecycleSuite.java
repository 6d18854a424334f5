package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.purlin.kit.Need;
import dev.purlin.kit.host.Inspection;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.opentest4j.TestAbortedException;

/** What every resource must do. A subclass gives the server and one {@link Scenario}. */
public abstract class LifecycleSuite {
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final Inspection CLEAN = new Inspection(List.of(), List.of());
    private static final String MARKER = "hush7e57";
    private static final List<String> ODD_TEXTS =
            List.of("/", ":", "../..", "a,b=c;d\r\n\"e\" %2F?#é", "pve1/99999999999999999999", "a:b/c:d/e|f");

    /** A new run of the provider against the suite's server. */
    protected abstract Plugin start();

    /** A new run of the provider whose requests meet the plan's faults, and that waits no longer than its patience. */
    protected abstract Plugin start(FaultPlan faults);

    /** A new run of the provider for a caller who has exactly the rights among these needs. Empty if none can be had. */
    protected abstract Optional<Plugin> startAllowed(List<Need> needs);

    /**
     * Runs an update against a server that shows a field which no version has, and asserts that the field was shown and
     * that the update did not take it away.
     */
    protected abstract void withUnknownField(Runnable update);

    /** The parts that the server rules out for a whole family of resources. */
    protected Set<Scenario.Part> lacks(String token) {
        return Set.of();
    }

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
        Scenario sample = scenario(unique());
        Set<Scenario.Part> excused = Sets.union(sample.excused.keySet(), lacks(sample.token));
        var ownership = new OwnershipSteps(this);
        var faults = new FaultSteps(this);
        var steps = new ArrayList<>(List.of(
                step("a preview writes nothing", this::previews),
                step("create, then nothing to do", this::creates),
                step("what was just deployed has not drifted", this::isClean),
                step("secret inputs stay secret", this::keepsSecrets),
                step(
                        "odd text is taken as text or refused clearly",
                        (scenario, resource) -> withOddText(() -> takesOddText(scenario, resource))),
                step("delete, twice", this::deletesTwice),
                step("a sound program has no preflight warning", new PreflightSteps(this)::raisesNoAlarm),
                step("the least rights are enough", new PreflightSteps(this)::needsWhatItLists),
                step("a rename", ownership::renames)));
        for (Scenario.Part part : Scenario.Part.values()) {
            if (!excused.contains(part) && Collections.disjoint(part.basis(), excused)) {
                steps.add(step(
                        part.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        switch (part) {
                            case STRANGER -> ownership::sparesAStranger;
                            case EDIT_THAT_STAYS ->
                                (scenario, resource) -> ownership.keepsAnEdit(scenario, resource, false);
                            case EDIT_AFTER_FAILURE ->
                                (scenario, resource) -> ownership.keepsAnEdit(scenario, resource, true);
                            case EDIT_THAT_STOPS -> ownership::stopsAtAnEdit;
                            case UNKNOWN_FIELD -> ownership::keepsAnUnknownField;
                            case FAILED_UPDATE -> faults::goesBack;
                            default -> (scenario, resource) -> run(part, scenario, resource);
                        }));
            }
        }
        // These come last, since a stalled request can be answered after its step has ended.
        // `make soak` raises the number of seeds, and moves the outage on until a whole life has ended before it.
        int seeds = Integer.getInteger("purlin.seeds", 1);
        for (int seed = 0; seed < seeds; seed++) {
            var next = new AtomicLong(31L * getClass().getName().hashCode() + 1000L * seed);
            steps.add(step(
                    "faults, seed " + seed,
                    (scenario, resource) -> assertThat(faults.survives(
                                    scenario, resource, () -> FaultPlan.passing(next.getAndIncrement())))
                            .as("a fault struck")
                            .isTrue()));
        }
        steps.add(DynamicTest.dynamicTest("an outage", () -> {
            int answered = 1;
            boolean struck = outage(faults, answered);
            // A life of single writes is over before such an outage.
            assertThat(struck || outage(faults, 0)).as("the outage struck").isTrue();
            while (seeds > 1 && struck) {
                struck = outage(faults, ++answered);
            }
        }));
        Proofs.note(Proofs.Kind.LIFECYCLE, sample.token);
        return steps.stream();
    }

    private boolean outage(FaultSteps faults, int answered) throws Throwable {
        var struck = new AtomicBoolean();
        step(
                        "an outage after " + answered,
                        (scenario, resource) ->
                                struck.set(faults.survives(scenario, resource, () -> FaultPlan.outageAfter(answered))))
                .getExecutable()
                .execute();
        return struck.get();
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
        Value replacement = scenario.changed.getOrDefault(Scenario.Part.REPLACEMENT, scenario.inputs);
        Value unknown = replacement;
        for (String name : Scenario.differing(scenario.inputs, replacement)) {
            unknown = replacement.get(name).isNull() ? unknown : unknown.with(name, UNKNOWN);
        }
        assertThat(resource.preview(unknown).replaces())
                .as("replacement by an unknown")
                .isEqualTo(!replacement.equals(scenario.inputs));
        resource.refresh();
        assertThat(writes()).isEqualTo(created);
    }

    private void creates(Scenario scenario, Managed resource) {
        resource.up(scenario.inputs);
        scenario.onServer.accept(resource);
        resource.assertSettled(scenario.inputs);
    }

    private void isClean(Scenario scenario, Managed resource) {
        List<String> strangers = resource.strays(scenario.token);
        resource.up(scenario.inputs);
        long before = writes();
        assertThat(resource.inspect()).contains(CLEAN);
        assertThat(resource.strays(scenario.token)).as("unmanaged objects").isSubsetOf(strangers);
        assertThat(writes()).isEqualTo(before);
    }

    private void keepsSecrets(Scenario scenario, Managed resource) {
        Value inputs = scenario.inputs.map(Value::hide);
        resource.up(inputs);
        resource.assertSettled(inputs);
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
            resource.assertGone(scenario.inputs);
        }
    }

    private void run(Scenario.Part part, Scenario scenario, Managed created) {
        created.up(scenario.inputs);
        inNewRun(created, resource -> {
            switch (part) {
                case UPDATE, REMOVAL, REPLACEMENT -> changes(resource, scenario.changed(part), part);
                case DRIFT -> {
                    scenario.outside(part).accept(resource);
                    assertThat(resource.inspect())
                            .as("what purlin drift finds")
                            .get()
                            .isNotEqualTo(CLEAN);
                    assertThat(resource.refresh()).isTrue();
                    assertThat(resource.up(scenario.inputs).changes())
                            .as("drift")
                            .isNotEmpty();
                    scenario.onServer.accept(resource);
                    resource.assertSettled(scenario.inputs);
                }
                case OUTSIDE_DELETION -> {
                    scenario.outside(part).accept(resource);
                    Optional<Inspection> found = resource.inspect();
                    assertThat(found).as("what purlin drift finds").isNotEqualTo(Optional.of(CLEAN));
                    assertThat(found.isPresent())
                            .isEqualTo(resource.in(resource.plugin()).refresh());
                    resource.assertGone(scenario.inputs);
                    resource.up(scenario.inputs);
                    scenario.onServer.accept(resource);
                }
                case IMPORT -> imports(scenario, resource);
                default -> throw new IllegalArgumentException(part.name());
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
        resource.assertSettled(inputs);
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

    void inNewRun(Managed resource, Consumer<Managed> action) {
        try (Plugin plugin = start()) {
            action.accept(resource.in(plugin));
        }
    }
}
