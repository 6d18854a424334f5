package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Provider settings from the configuration of the project's stack, which the Pulumi CLI reads and decrypts. */
final class StackSettings {
    @Option(
            names = {"-s", "--stack"},
            paramLabel = "NAME",
            description = "The stack to take settings from; by default the selected one.")
    Optional<String> stack = Optional.empty();

    @Option(names = "--no-stack", description = "Take settings from environment variables alone.")
    boolean ignored;

    private Optional<JsonNode> config = Optional.empty();
    private boolean isRead;

    /** The settings as the engine would pass them; none outside a project, or where no stack is selected. */
    Value of(Target target, Purlin purlin) {

        var settings = new LinkedHashMap<String, Value>();
        String prefix = target.plugin() + ":";
        config(purlin).stream()
                .flatMap(JsonNode::propertyStream)
                .filter(entry -> entry.getKey().startsWith(prefix))
                .forEach(entry -> {
                    Value value = new Value.Str(entry.getValue().path("value").asText());
                    settings.put(
                            entry.getKey().substring(prefix.length()),
                            entry.getValue().path("secret").asBoolean() ? value.hide() : value);
                });
        return new Value.Obj(settings);
    }

    /** Whether there is a stack to read. */
    boolean hasStack(Purlin purlin) {
        return config(purlin).isPresent();
    }

    PulumiCli pulumi(Purlin purlin) {
        return new PulumiCli(purlin, stack);
    }

    private Optional<JsonNode> config(Purlin purlin) {
        if (!isRead
                && !ignored
                && (stack.isPresent() || ProjectFile.find(purlin.folder).isPresent())) {
            config = read(purlin);
        }
        isRead = true;
        return config;
    }

    private Optional<JsonNode> read(Purlin purlin) {
        PulumiCli.Result result = pulumi(purlin).run(Map.of(), "config", "--json", "--show-secrets");
        if (result.succeeded() || result.said().contains("no stack selected")) {
            return result.json();
        }
        // Going on without them could reach another server than the stack's.
        throw new ProviderException(
                "cannot read the stack's settings (" + result.said() + "); mend that, or pass --no-stack");
    }
}
