package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.Need;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** The steps of {@link LifecycleSuite} that hold a resource's needs against its server. */
record PreflightSteps(LifecycleSuite suite) {
    void raisesNoAlarm(Scenario scenario, Managed resource) {
        assertThat(preflight(suite.start(), resource, scenario.inputs))
                .as("for the create")
                .isEmpty();
        resource.up(scenario.inputs);
        scenario.changed.forEach((part, inputs) -> assertThat(preflight(suite.start(), resource, inputs))
                .as("for %s", part)
                .isEmpty());
    }

    void needsWhatItLists(Scenario scenario, Managed resource) {
        List<Need> needs;
        try (Plugin plugin = suite.start()) {
            needs = plugin.survey(scenario.token, scenario.inputs);
        }
        Optional<Plugin> allowed = suite.startAllowed(needs);
        Assumptions.assumeTrue(allowed.isPresent(), "no caller with just these rights can be had");
        try (Plugin plugin = allowed.get()) {
            Managed own = resource.in(plugin);
            own.preview(scenario.inputs);
            assertThat(plugin.preflight()).as("with the least rights").isEmpty();
            own.up(scenario.inputs);
            scenario.onServer.accept(own);
            own.assertSettled(scenario.inputs);
            own.destroy();
        }
    }

    private static List<String> preflight(Plugin fresh, Managed resource, Value inputs) {
        try (Plugin plugin = fresh) {
            resource.in(plugin).preview(inputs);
            return plugin.preflight();
        }
    }
}
