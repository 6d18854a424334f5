package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.host.State;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The steps of {@link LifecycleSuite} in which someone else has a hand in the object. Most often that is a second stack. */
record OwnershipSteps(LifecycleSuite suite) {
    private static final String OUTSIDE = "changed outside Pulumi";

    /** The engine creates the resource under its new name, and then deletes the old one. */
    void renames(Scenario scenario, Managed resource) {
        resource.up(scenario.inputs);
        Value inputs = sameObject(resource, scenario.inputs);
        for (String way : List.of("in one run", "after a failed run", "across providers")) {
            try (Plugin first = suite.start();
                    Plugin second = suite.start()) {
                Managed renamed = resource.another(first);
                Throwable refusal = catchThrowable(() -> renamed.up(inputs));
                if (refusal != null) {
                    assertThat(refusal).hasMessageContaining("aliases");
                    assertThat(renamed.exists())
                            .as("the refused resource is in the state")
                            .isFalse();
                    assertThat(catchThrowable(() -> renamed.preview(inputs))).isNull();
                    assertThat(first.warnings())
                            .as("the preview's warnings")
                            .anyMatch(warning -> warning.contains("aliases"));
                    resource.assertSettled(scenario.inputs);
                    return;
                }
                switch (way) {
                    case "after a failed run" -> renamed.in(second).up(inputs);
                    case "across providers" -> second.beside(first);
                    default -> {}
                }
                resource.in(way.equals("in one run") ? first : second).destroy();
                resource.following(renamed);
                assertThat(renamed.refresh()).as("exists when renamed %s", way).isTrue();
                renamed.assertSettled(inputs);
                scenario.onServer.accept(renamed);
            }
        }
    }

    /** The inputs, with the name or number that the object got. */
    private static Value sameObject(Managed resource, Value inputs) {
        Value named = inputs;
        for (Field field : resource.shape().fields()) {
            if (field.has(AutoName.class) || (field.has(Key.class) && field.role() == Field.Role.COMPUTED)) {
                named = named.with(field.name(), inputs.get(field.name()).or(resource.output(field.name())));
            }
        }
        return named;
    }

    void sparesAStranger(Scenario scenario, Managed resource) {
        resource.up(scenario.inputs);
        Value theirs = sameObject(
                resource,
                Stream.of(Scenario.Part.UPDATE, Scenario.Part.REPLACEMENT)
                        .map(part -> scenario.changed.getOrDefault(part, scenario.inputs))
                        .filter(inputs -> Scenario.differing(scenario.inputs, inputs).stream()
                                .anyMatch(name -> isReported(resource, name)))
                        .findFirst()
                        .orElse(scenario.inputs));
        suite.inNewRun(resource, Managed::destroy);
        try (Plugin plugin = suite.start()) {
            Managed stranger = resource.another(plugin);
            stranger.up(theirs);
            suite.inNewRun(resource, Managed::destroy);
            stranger.assertSettled(theirs);
            // This update may fail, or find that what it would remove is not its own.
            Optional.ofNullable(scenario.changed.get(Scenario.Part.REMOVAL))
                    .ifPresent(fewer -> suite.inNewRun(resource, run -> {
                        Throwable unused = catchThrowable(() -> run.up(fewer));
                    }));
            stranger.assertSettled(theirs);
            resource.following(stranger);
        }
    }

    private static boolean isReported(Managed resource, String property) {
        return resource.shape().field(property).filter(Field::isKept).isEmpty();
    }

    /** The rule is the same {@code afterFailure}, when an attempt at the update has been made and refused. */
    void keepsAnEdit(Scenario scenario, Managed resource, boolean afterFailure) {
        resource.up(scenario.inputs);
        Scenario.Rivals rivals = RivalPrograms.apart(scenario, resource);
        State original = resource.state();
        if (afterFailure) {
            new FaultSteps(suite).failUpdate(rivals.ours(), resource, false);
        }
        try (Plugin other = suite.start()) {
            resource.another(other).withState(original).up(rivals.theirs());
        }
        try (Plugin plugin = suite.start()) {
            Managed run = resource.in(plugin);
            run.up(rivals.ours());
            assertThat(plugin.warnings()).anyMatch(warning -> warning.contains(OUTSIDE + " and is left"));
            assertThat(run.preview(rivals.ours()).changes())
                    .as("changes before a refresh")
                    .isEmpty();
            run.refresh();
            assertThat(run.preview(rivals.ours()).changes())
                    .as("changes after a refresh")
                    .isNotEmpty();
            resource.following(run);
        }
    }

    void stopsAtAnEdit(Scenario scenario, Managed resource) {
        resource.up(scenario.inputs);
        Scenario.Rivals rivals = RivalPrograms.clashing(scenario, resource);
        try (Plugin other = suite.start();
                Plugin plugin = suite.start()) {
            Managed run = resource.in(plugin);
            Managed twin = resource.in(other);
            twin.up(rivals.theirs());
            long before = suite.writes();
            assertThatThrownBy(() -> run.up(rivals.ours())).hasMessageContainingAll(OUTSIDE, "onConflict");
            assertThatThrownBy(() -> run.up(rivals.ours()), "a second attempt").hasMessageContaining(OUTSIDE);
            assertThat(suite.writes()).isEqualTo(before);
            twin.assertSettled(rivals.theirs());
            resource.following(twin);
        }
    }

    void keepsAnUnknownField(Scenario scenario, Managed resource) {
        resource.up(scenario.inputs);
        Value updated = scenario.changed(Scenario.Part.UPDATE);
        suite.withUnknownField(() -> resource.up(updated));
        resource.assertSettled(updated);
    }
}
