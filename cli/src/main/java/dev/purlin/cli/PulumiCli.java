package dev.purlin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Runs the Pulumi CLI in the project, for the commands that print JSON. */
record PulumiCli(Purlin purlin, Optional<String> stack) {
    /** {@code said} is what it wrote to the error stream. */
    record Result(boolean succeeded, Optional<JsonNode> json, String said) {}

    Result run(Map<String, String> variables, String... arguments) {
        var command = new ArrayList<>(List.of(purlin.environment.first("PULUMI").orElse("pulumi")));
        command.addAll(List.of(arguments));
        command.add("--non-interactive");
        stack.ifPresent(name -> command.add("--stack=" + name));
        try {
            // Older engines look for a plugin's folder from where they were started.
            Path folder =
                    ProjectFile.find(purlin.folder).map(ProjectFile::folder).orElse(purlin.folder);
            var builder = new ProcessBuilder(command).directory(folder.toFile());
            builder.environment().putAll(variables);
            // It stands for --yes, which a mere preview refuses.
            builder.environment().remove("PULUMI_SKIP_CONFIRMATIONS");
            Process pulumi = builder.start();
            pulumi.getOutputStream().close();
            CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                    () -> pulumi.errorReader(UTF_8).lines().collect(Collectors.joining(" ")));
            Optional<JsonNode> json = parse(pulumi.getInputStream().readAllBytes());
            return new Result(
                    pulumi.onExit().join().exitValue() == 0, json, errors.join().replaceFirst("^error: ", ""));
        } catch (IOException e) {
            return new Result(false, Optional.empty(), "pulumi is not on PATH");
        }
    }

    private static Optional<JsonNode> parse(byte[] printed) {
        try {
            return Optional.of(Json.parse(printed)).filter(JsonNode::isObject);
        } catch (IllegalArgumentException notJson) {
            return Optional.empty();
        }
    }
}
