package dev.purlin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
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

    private @Nullable JsonNode config;

    /** The settings as the engine would pass them; none outside a project, or where no stack is selected. */
    Value of(Target target, Purlin purlin) {
        if (config == null) {
            config = ignored
                            || (stack.isEmpty()
                                    && ProjectFile.find(purlin.folder).isEmpty())
                    ? Json.object()
                    : read(purlin);
        }
        var settings = new LinkedHashMap<String, Value>();
        String prefix = target.plugin() + ":";
        config.properties().stream()
                .filter(entry -> entry.getKey().startsWith(prefix))
                .forEach(entry -> {
                    Value value = new Value.Str(entry.getValue().path("value").asText());
                    settings.put(
                            entry.getKey().substring(prefix.length()),
                            entry.getValue().path("secret").asBoolean() ? value.hide() : value);
                });
        return new Value.Obj(settings);
    }

    private JsonNode read(Purlin purlin) {
        var command = new ArrayList<>(List.of(
                purlin.environment.first("PULUMI").orElse("pulumi"),
                "config",
                "--json",
                "--show-secrets",
                "--non-interactive"));
        stack.ifPresent(name -> command.add("--stack=" + name));
        String said;
        try {
            Process pulumi = new ProcessBuilder(command)
                    .directory(purlin.folder.toFile())
                    .start();
            pulumi.getOutputStream().close();
            CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                    () -> pulumi.errorReader(UTF_8).lines().collect(Collectors.joining(" ")));
            byte[] json = pulumi.getInputStream().readAllBytes();
            if (pulumi.onExit().join().exitValue() == 0) {
                return Json.parse(json);
            }
            said = errors.join().replaceFirst("^error: ", "");
        } catch (IOException e) {
            said = "pulumi is not on PATH";
        }
        if (said.contains("no stack selected")) {
            return Json.object();
        }
        // Going on without them could reach another server than the stack's.
        throw new ProviderException("cannot read the stack's settings (" + said + "); mend that, or pass --no-stack");
    }
}
