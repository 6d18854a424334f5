package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A live stack goes from the bridged providers to Purlin and back. The variable names a folder with both plugins. */
@EnabledIfEnvironmentVariable(named = HandBackTest.PLUGINS, matches = ".+")
class HandBackTest {
    static final String PLUGINS = "PURLIN_TEST_BRIDGED";

    @ParameterizedTest
    @ValueSource(strings = {"bridged-consul", "bridged-proxmoxve"})
    void theBridgeProposesNothingThatItDidNotBefore(String fixture) throws IOException {
        try (Simulator simulator = prepared();
                ConsulServer consul = ConsulServer.start("{}");
                Project project = Project.declared().with(consul).with(simulator.environment())) {
            project.with(Map.of(
                    "PROXMOX_VE_API_TOKEN",
                    "",
                    "PROXMOX_VE_USERNAME",
                    Simulator.ROOT,
                    "PROXMOX_VE_PASSWORD",
                    Simulator.PASSWORD));
            Path program = Tools.root().resolve("e2e/state").resolve(fixture).resolve("resources.json");
            project.write("resources.json", Files.readString(program));
            String ours = Files.readString(project.folder().resolve("Pulumi.yaml"));
            String theirs = ours.replace(Tools.root().resolve("bin").toString(), System.getenv(PLUGINS));

            project.write("Pulumi.yaml", theirs).pulumi("up", "--skip-preview");
            project.write("deployed.json", Json.text(project.state()));
            Set<String> habitual = proposed(project);
            project.pulumi("refresh", "--skip-preview");
            habitual.addAll(proposed(project));
            project.pulumi("stack", "import", "--file", "deployed.json");

            assertThat(proposed(project.write("Pulumi.yaml", ours)))
                    .as("at the takeover")
                    .isEmpty();
            project.pulumi("refresh", "--skip-preview");
            assertThat(proposed(project)).as("after our refresh").isEmpty();

            project.write("Pulumi.yaml", theirs).pulumi("refresh", "--skip-preview");
            assertThat(proposed(project)).as("after going back").isSubsetOf(habitual);
        }
    }

    /** What the program builds on, since the bridged plugin cannot make it. */
    private static Simulator prepared() {
        Simulator simulator = Simulator.start();
        simulator.call(
                "POST",
                "/storage",
                Map.of("storage", "dir", "type", "dir", "path", "/srv", "content", "iso,vztmpl,import,images"));
        simulator.call("POST", "/storage", Map.of("storage", "tank", "type", "zfspool", "pool", "tank"));
        simulator.call("POST", "/cluster/sdn/zones", Map.of("zone", "zone1", "type", "simple"));
        simulator.call("POST", "/cluster/sdn/vnets", Map.of("vnet", "vnet1", "zone", "zone1"));
        return simulator;
    }

    /** A preview's changes, as in {@code update web disks}. */
    private static Set<String> proposed(Project project) {
        var changes = new TreeSet<String>();
        for (JsonNode step : Json.parse(
                        Project.succeeded(project.attempt("preview", "--json")).out())
                .path("steps")) {
            String change =
                    step.path("op").asText() + " " + step.path("urn").asText().replaceFirst(".*::", "");
            if (!change.startsWith("same")) {
                changes.add(change);
                step.path("diffReasons").forEach(property -> changes.add(change + " " + property.asText()));
                step.path("detailedDiff").fieldNames().forEachRemaining(path -> changes.add(change + " " + path));
            }
        }
        return changes;
    }
}
