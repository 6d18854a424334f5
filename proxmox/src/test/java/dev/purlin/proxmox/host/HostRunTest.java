package dev.purlin.proxmox.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Tools;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code make test-host} itself, with a simulator for a host. */
class HostRunTest {
    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    private final Map<String, String> variables =
            new HashMap<>(cluster.simulator().environment());
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private List<JsonNode> before = List.of();

    @BeforeEach
    void giveTheHostThingsOfItsOwn() {
        // The run asks for lists that a simulator may lack.
        cluster.allowInvalidRequests();
        variables.put("DISPOSABLE", "yes");
        cluster.api.post("/access/groups", "{groupid: 'theirs', comment: 'keep'}");
        cluster.api.post("/nodes/pve1/qemu", "{vmid: 20001, scsi0: 'local-lvm:1'}");
        cluster.api.put("/cluster/options", "{keyboard: 'de', migration: 'type=secure,network=192.0.2.0/24'}");
        before = holdings();
    }

    private List<JsonNode> holdings() {
        return Stream.of(
                        "/access/groups",
                        "/access/users",
                        "/access/users/root@pam/token",
                        "/access/roles",
                        "/access/acl",
                        "/pools",
                        "/cluster/options",
                        "/cluster/firewall/groups",
                        "/cluster/firewall/rules",
                        "/cluster/sdn/zones",
                        "/nodes/pve1/network",
                        "/nodes/pve1/dns",
                        "/nodes/pve1/qemu",
                        "/nodes/pve1/storage/local-lvm/content")
                .map(cluster.api::get)
                .toList();
    }

    private int run(Class<?> sample) {
        return HostRun.run(variables, Pattern.quote(sample.getName()), new PrintStream(output, true, UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "DISPOSABLE, '', add DISPOSABLE=yes",
        "DISPOSABLE, no, add DISPOSABLE=yes",
        "PROXMOX_VE_ENDPOINT, '', set PROXMOX_VE_ENDPOINT",
        "PROXMOX_VE_API_TOKEN, '', set PROXMOX_VE_API_TOKEN",
        "TESTS, Nothing, TESTS matches no test"
    })
    void refusesInOneLineWithoutARequest(String variable, String value, String mend) {
        variables.put(variable, value);

        assertThat(run(Samples.Passing.class)).isEqualTo(2);
        assertThat(output.toString(UTF_8)).hasLineCount(1).contains(mend);
        assertThat(cluster.exchanges()).isEmpty();
    }

    @Test
    void makeRefusesBeforeItBuilds() throws IOException, InterruptedException {
        var script =
                new ProcessBuilder(Tools.root().resolve("scripts/test-host").toString()).redirectErrorStream(true);
        script.environment().putAll(variables);
        script.environment().put("DISPOSABLE", "");
        Process process = script.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .hasLineCount(1)
                .contains("add DISPOSABLE=yes");
        assertThat(process.waitFor()).isEqualTo(2);
    }

    @Test
    void reportsWhatPassedAndWhatWasSkipped() {
        variables.putAll(Map.of(
                "PROXMOX_VE_API_TOKEN", "",
                "PROXMOX_VE_USERNAME", Simulator.ROOT,
                "PROXMOX_VE_PASSWORD", Simulator.PASSWORD));

        assertThat(run(Samples.Passing.class)).as("%s", output).isZero();
        assertThat(output.toString(UTF_8))
                .contains(
                        "nodes [pve1, pve2, pve3]",
                        "on the host:\n  index/GroupLegacy\n",
                        "the host lacks 4 nodes: host.Samples$Passing (3)",
                        "needs the simulator: host.Samples$Passing (" + (4 + Integer.getInteger("purlin.seeds", 1))
                                + ")",
                        "\n1 of ",
                        "The host is as it was.")
                .doesNotContain(Simulator.PASSWORD);
        assertThat(holdings()).isEqualTo(before);
        assertThat(Host.current()).isEmpty();
    }

    @Test
    void cleansUpAfterAFailureAndHoldsBackWritesToOthersObjects() {
        assertThat(run(Samples.Failing.class)).isOne();
        assertThat(output.toString(UTF_8))
                .contains(
                        "the mess is made",
                        "DELETE /access/groups/theirs was not sent, since the test did not make /access/groups/theirs",
                        "PUT /access/acl was not sent",
                        "stopall was not sent, since the ledger could not undo it",
                        "4 failed",
                        "The host is as it was.");
        assertThat(cluster.writes()).extracting(Exchange::path).noneMatch(path -> path.matches(".*(theirs|stopall)"));
        assertThat(holdings()).isEqualTo(before);
    }

    @Test
    void cleansUpAfterATestThatCouldNotStart() {
        assertThat(run(Samples.FailingEarly.class)).isOne();
        assertThat(output.toString(UTF_8)).contains("the mess is made");
        assertThat(holdings()).isEqualTo(before);
    }

    @Test
    void namesWhatItCouldNotRemove() {
        cluster.faults().on("DELETE", "/access/roles/.*").always().reply(500, "stuck");

        assertThat(run(Samples.FailingEarly.class)).isOne();
        assertThat(output.toString(UTF_8))
                .contains("The host is NOT as it was", "stuck")
                .containsPattern("/access/roles/\\w+ is new");
    }

    @Test
    void cleansUpAfterAnInterrupt() throws IOException, InterruptedException {
        var java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        HostRun.class.getName(),
                        Pattern.quote(Samples.Hanging.class.getName()))
                .redirectErrorStream(true);
        java.environment().clear();
        java.environment().putAll(variables);
        Process process = java.start();
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            assertThat(lines.lines().anyMatch("waiting"::equals)).isTrue();
            assertThat(holdings()).isNotEqualTo(before);

            process.toHandle().destroy();

            assertThat(lines.lines()).last().asString().endsWith("The host is as it was.");
            assertThat(process.waitFor()).isNotZero();
        } finally {
            process.destroyForcibly();
        }
        assertThat(holdings()).isEqualTo(before);
    }
}
