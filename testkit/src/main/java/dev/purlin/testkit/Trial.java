package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.Words;
import dev.purlin.kit.value.Value;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** An object that exists, on which one program after another is tried. */
record Trial(Plugin plugin, Managed resource, Optional<Supplier<Plugin>> newRun) {
    boolean passesPreview(Value inputs) {
        try {
            resource.preview(inputs);
            return true;
        } catch (Plugin.Failure refusal) {
            assertThat(refusal).hasMessageNotContaining("bug in Purlin");
            return false;
        }
    }

    /** What is wrong, unless the inputs deploy and then leave nothing to do, before and after a refresh. */
    Optional<String> deploy(Value inputs) {
        if (newRun.isPresent()) {
            try (Plugin run = newRun.get().get()) {
                Managed own = resource.in(run);
                Optional<String> fault = new Trial(run, own, Optional.empty()).deploy(inputs);
                resource.withState(own.state());
                return fault;
            }
        }
        int warned = plugin.warnings().size();
        try {
            resource.up(inputs);
        } catch (Plugin.Failure failure) {
            if (resource.exists()) {
                resource.refresh();
            }
            return Optional.of("passes the preview, and then fails: " + Words.quote("" + failure.getMessage()));
        }
        return plugin.warnings().stream()
                .skip(warned)
                .filter(warning -> warning.contains("outside Pulumi"))
                .findFirst()
                .or(() -> changes(inputs, "the next preview shows "))
                .or(() -> resource.refresh()
                        ? changes(inputs, "after a refresh the preview shows ")
                        : Optional.of("a refresh loses the object"));
    }

    private Optional<String> changes(Value inputs, String lead) {
        Map<String, String> changes = resource.preview(inputs).changes();
        return changes.isEmpty() ? Optional.empty() : Optional.of(lead + changes);
    }
}
