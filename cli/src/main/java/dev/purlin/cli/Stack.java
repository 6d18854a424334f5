package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.ResourceHandler;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A stack's state, with a session for each of its providers. Nothing here writes to a server or to the state. */
final class Stack implements AutoCloseable {
    /** One step of a preview; {@code op} is Pulumi's word for it, such as {@code create}. */
    record Step(String op, StackResource resource) {}

    /** What {@code pulumi preview} found, with its messages as it prints them. */
    record Preview(boolean succeeded, List<Step> steps, List<JsonNode> diagnostics) {}

    final Redactor redactor = new Redactor();

    private final Purlin purlin;
    private final StackSettings settings;
    private final Map<String, StackResource> stored = new LinkedHashMap<>();
    private final Map<String, StackResource> previewed = new HashMap<>();
    private final Map<String, Session<?>> sessions = new HashMap<>();

    Stack(Purlin purlin, StackSettings settings) {
        this.purlin = purlin;
        this.settings = settings;
        if (!settings.hasStack(purlin)) {
            throw new ProviderException(
                    "there is no stack here; run this in a Pulumi project, and select a stack or pass --stack");
        }
        StackResource.export(settings.pulumi(purlin), redactor)
                .forEach(resource -> stored.put(resource.urn(), resource));
    }

    /** Those of Purlin's providers. */
    List<StackResource> resources() {
        return stored.values().stream()
                .filter(resource -> resource.target().isPresent())
                .toList();
    }

    Optional<StackResource> stored(String urn) {
        return Optional.ofNullable(stored.get(urn));
    }

    Preview preview(Map<String, String> variables, boolean destroy) {
        PulumiCli.Result result = destroy
                ? settings.pulumi(purlin).run(variables, "destroy", "--preview-only", "--json")
                : settings.pulumi(purlin).run(variables, "preview", "--json", "--show-sames");
        JsonNode json = result.json().orElseThrow(() -> new ProviderException("the preview failed: " + result.said()));
        List<Step> steps = json.path("steps")
                .valueStream()
                .map(step -> {
                    StackResource shown =
                            StackResource.of(step.has("newState") ? step.path("newState") : step.path("oldState"));
                    String op = step.path("op").asText();
                    // The state has the secrets that a preview hides.
                    return new Step(
                            op,
                            op.equals("same") || op.equals("delete")
                                    ? stored(shown.urn()).orElse(shown)
                                    : shown);
                })
                .toList();
        steps.forEach(step -> previewed.put(step.resource().urn(), step.resource()));
        return new Preview(
                result.succeeded(),
                steps,
                json.path("diagnostics").valueStream().toList());
    }

    Session<?> session(StackResource resource) {
        Target target = resource.target().orElseThrow();
        return sessions.computeIfAbsent(
                resource.hasDefaultProvider() ? target.plugin() : resource.provider(),
                key -> Session.open(
                        target.provider(),
                        resource.hasDefaultProvider() ? settings.of(target, purlin) : settingsOf(resource.provider()),
                        purlin.environment,
                        redactor,
                        Siblings.NONE));
    }

    ResourceHandler<?> handler(StackResource resource) {
        return session(resource).resource(resource.type());
    }

    private Value settingsOf(String provider) {
        return stored(provider)
                .or(() -> Optional.ofNullable(previewed.get(provider)))
                .map(StackResource::settings)
                .orElse(Value.empty());
    }

    /** Tells the resource's provider of it as the engine would, so that the needs of others can count on it. */
    Value declare(StackResource resource, Value oldInputs) {
        return handler(resource)
                .check(resource.urn(), oldInputs, resource.state().inputs(), Optional::empty)
                .value();
    }

    @Override
    public void close() {
        sessions.values().forEach(Session::close);
    }
}
