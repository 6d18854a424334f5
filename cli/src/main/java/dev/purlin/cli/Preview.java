package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.host.ResourceHandler;
import dev.purlin.kit.host.State;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.time.Clock;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "preview",
        description =
                "Run `pulumi preview`, and add what its deletes would destroy and whose access they would end, which Pulumi asks no provider.",
        footer = {"  purlin preview", "  purlin preview --destroy --stack prod"})
final class Preview extends Subcommand {
    @Option(names = "--destroy", description = "Preview `pulumi destroy`.")
    boolean destroy;

    @Mixin
    StackSettings settings = new StackSettings();

    @Override
    public Integer call() {
        try (var stack = new Stack(purlin, settings)) {
            Stack.Preview preview = stack.preview(Map.of(), destroy);
            List<Stack.Step> ours = preview.steps().stream()
                    .filter(step -> step.resource().target().isPresent()
                            && !step.resource().external())
                    .toList();
            if (ours.stream().anyMatch(Preview::deletes)) {
                ours.stream().filter(step -> !deletes(step)).forEach(step -> replay(stack, step.resource()));
            }
            Map<String, List<JsonNode>> messages = preview.diagnostics().stream()
                    .collect(Collectors.groupingBy(
                            one -> one.path("urn").asText(), LinkedHashMap::new, Collectors.toList()));
            boolean sound = preview.succeeded();
            List<Stack.Step> changes = preview.steps().stream()
                    .filter(step -> !step.op().matches("same|read|.*-replace.*")
                            && !step.resource().type().startsWith("pulumi:"))
                    .toList();
            for (Stack.Step step : changes) {
                out().println(step.op() + " " + step.resource().name() + " ("
                        + step.resource().type() + ")");
                Optional.ofNullable(messages.remove(step.resource().urn())).ifPresent(own -> own.forEach(this::show));
                sound &= !deletes(step) || !ours.contains(step) || previewDelete(stack, step.resource());
            }
            messages.forEach((urn, own) -> {
                out().println(urn.isEmpty() ? "the stack" : urn.substring(urn.lastIndexOf(':') + 1));
                own.forEach(this::show);
            });
            out().println(
                            changes.isEmpty() && sound
                                    ? "No changes."
                                    : Words.count(changes.size(), "change")
                                            + (sound ? "." : ", and the preview failed."));
            return sound ? 0 : 1;
        }
    }

    private static boolean deletes(Stack.Step step) {
        return step.op().equals("delete") && !step.resource().retained();
    }

    /** Deletes come last, so what they spare and take away depends on all the rest. Pulumi has shown what that says. */
    private static void replay(Stack stack, StackResource resource) {
        Optional<State> old = stack.stored(resource.urn()).map(StackResource::state);
        ResourceHandler<?> handler = stack.handler(resource);
        try {
            Value inputs = stack.declare(resource, old.map(State::inputs).orElse(Value.empty()));
            List<Diff.Change> changes = old.map(state -> handler.diff(resource.urn(), state, inputs, List.of())
                            .changes())
                    .orElse(List.of());
            if (old.isEmpty() || changes.stream().anyMatch(Diff.Change::replaces)) {
                handler.create(resource.urn(), inputs, true);
            } else if (!changes.isEmpty()) {
                handler.update(resource.urn(), old.get(), inputs, List.of(), true);
            }
        } catch (ProviderException shownByPulumi) {
            // The deletes are judged without this change.
        }
    }

    private boolean previewDelete(Stack stack, StackResource resource) {
        var operation = new Operation(
                (level, text) -> {
                    if (level != Operation.Level.STATUS) {
                        show(level == Operation.Level.WARNING ? "warning" : "", stack.redactor.clean(text));
                    }
                },
                Clock.REAL);
        try {
            return operation.run(() -> {
                stack.handler(resource).previewDelete(resource.urn(), resource.state());
                return true;
            });
        } catch (ProviderException e) {
            show("error", stack.redactor.clean(String.valueOf(e.getMessage())));
            return false;
        }
    }

    private void show(JsonNode diagnostic) {
        String severity = diagnostic.path("severity").asText();
        show(
                severity.matches("warning|error") ? severity : "",
                diagnostic.path("message").asText().replaceFirst("^(warning|error): ", ""));
    }

    private void show(String severity, String text) {
        String lead =
                severity.isEmpty() ? "" : coloured(severity.equals("error") ? "red" : "yellow", severity + ":") + " ";
        text.strip().lines().forEach(line -> out().println("    " + lead + printable(line)));
    }
}
