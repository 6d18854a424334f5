package dev.purlin.cli;

import static dev.purlin.kit.value.Value.Special.UNKNOWN;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.State;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Signatures;
import dev.purlin.kit.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A resource as the Pulumi CLI prints it, in a state or in a preview.
 *
 * @param provider the URN of its provider
 * @param external whether the program only reads it
 * @param retained whether its object stays when it is deleted
 * @param ignored its {@code ignoreChanges}
 */
record StackResource(
        String urn,
        String type,
        String provider,
        boolean external,
        boolean retained,
        List<String> ignored,
        State state) {
    private static final String SIGNATURE = "4dabf18193072939515e22adb298388d";

    /** All that a stack's state holds. The redactor learns its secrets. */
    static List<StackResource> export(PulumiCli pulumi, Redactor redactor) {
        PulumiCli.Result export = pulumi.run(Map.of(), "stack", "export", "--show-secrets");
        List<StackResource> resources = export.json()
                .orElseThrow(() -> new ProviderException("cannot read the stack's state: " + export.said()))
                .at("/deployment/resources")
                .valueStream()
                .filter(json -> !json.path("delete").asBoolean())
                .map(StackResource::of)
                .toList();
        for (StackResource resource : resources) {
            redactor.addSecretsIn(resource.state().inputs());
            redactor.addSecretsIn(resource.state().outputs());
        }
        return resources;
    }

    static StackResource of(JsonNode json) {
        return new StackResource(
                json.path("urn").asText(),
                json.path("type").asText(),
                json.path("provider").asText().replaceFirst("::[^:]*$", ""),
                json.path("external").asBoolean(),
                json.path("retainOnDelete").asBoolean(),
                json.path("ignoreChanges").valueStream().map(JsonNode::asText).toList(),
                new State(json.path("id").asText(), value(json.path("outputs")), value(json.path("inputs"))));
    }

    private static Value value(JsonNode json) {
        return json.isObject() ? Signatures.decode(opened(Json.toValue(json))) : Value.empty();
    }

    /** A state has its secrets as JSON in a string, and a preview does not show them. */
    private static Value opened(Value value) {
        if (value.equals(new Value.Str("[secret]"))) {
            return UNKNOWN;
        }
        boolean secret = !value.get(SIGNATURE).isNull() && value.get("plaintext") instanceof Value.Str;
        return secret
                ? opened(Json.toValue(Json.parse(value.get("plaintext").text())))
                        .hide()
                : value.map(StackResource::opened);
    }

    /** The settings, if this is a provider. */
    Value settings() {
        return new Value.Obj(Map.copyOf(Maps.filterEntries(
                state.inputs().fields(),
                setting -> !setting.getKey().startsWith("__")
                        && !setting.getValue().hasUnknown())));
    }

    String name() {
        return urn.substring(urn.lastIndexOf("::") + 2);
    }

    Optional<Target> target() {
        return Arrays.stream(Target.values())
                .filter(target -> type.startsWith(target.plugin() + ":"))
                .findFirst();
    }

    /** Whether its provider is the one that the stack's configuration sets up. */
    boolean hasDefaultProvider() {
        return provider.matches("(?s).*::default(_[^:]*)?");
    }
}
