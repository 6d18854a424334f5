package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stacks that other providers and earlier releases wrote, in {@code e2e/state}, under the programs that made them. */
class StateTest {
    /** What a preview would do, by resource name. No server has the objects, so it can draw on the state alone. */
    private static Map<String, String> preview(String fixture) throws IOException {
        Path folder = Tools.root().resolve("e2e/state").resolve(fixture);
        try (Simulator simulator = Simulator.start();
                Project project = Project.declared().with(Servers.consul()).with(simulator.environment())) {
            JsonNode state = Json.parse(Files.readString(folder.resolve("state.json")));
            project.write("resources.json", Files.readString(folder.resolve("resources.json")));
            project.write(
                    "Pulumi.test.yaml",
                    "encryptionsalt: "
                            + state.at("/deployment/secrets_providers/state/salt")
                                    .asText());
            project.pulumi(
                    "stack", "import", "--file", folder.resolve("state.json").toString());

            JsonNode steps = Json.parse(Project.succeeded(project.attempt("preview", "--json", "--show-sames"))
                            .out())
                    .path("steps");

            assertThat(steps.size()).isGreaterThan(10);
            return steps.valueStream()
                    .filter(step -> !step.path("op").asText().equals("same"))
                    .collect(Collectors.toMap(
                            step -> step.path("urn").asText().replaceFirst(".*::", ""),
                            step -> step.path("op").asText(),
                            (a, b) -> a + " " + b));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bridged-consul",
                "bridged-proxmoxve",
                "purlin-0.1",
                "purlin-format-2",
                "purlin-format-3",
                "purlin-format-4"
            })
    void previewsEmpty(String fixture) throws IOException {
        assertThat(preview(fixture)).isEmpty();
    }

    @Test
    void theOnlyChangesAreWhatTheBridgedProviderFailedToSend() throws IOException {
        assertThat(preview("bridged-consul-enterprise")).isEqualTo(Map.of("intentions", "update", "router", "update"));
    }
}
