package dev.purlin.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.core.Tasks;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client that was written against real hosts works against the simulator. */
class ProxmoxerTest extends WireSuite {
    @Test
    void logsInReadsWritesAndWaits(@TempDir Path folder) throws IOException, InterruptedException {
        Path certificate = Files.writeString(folder.resolve("server.pem"), simulator.certificatePem());
        String upid =
                simulator.inspect(Tasks.class, tasks -> tasks.start("pve2", "backup", "", Simulator.ROOT, task -> {}));
        var command = new ProcessBuilder(
                Tools.program("python").toString(),
                Tools.root()
                        .resolve("simulator/src/test/python/proxmoxer_session.py")
                        .toString(),
                Integer.toString(URI.create(simulator.endpoint()).getPort()),
                certificate.toString(),
                Simulator.PASSWORD,
                Simulator.API_TOKEN,
                upid);
        // Without proxy and CA settings, the client talks to the simulator alone and trusts only its certificate.
        command.environment().keySet().removeIf(name -> name.matches("(?i).*_(proxy|ca_bundle)"));
        Process python = command.redirectErrorStream(true).start();

        assertThat(new String(python.getInputStream().readAllBytes(), UTF_8)).isEqualTo("""
                wrong password refused
                nodes pve1 pve2 pve3
                500 detected modified configuration - file changed by other user? Try again.
                task OK
                search example.com
                403 Permission check failed (/pool/lab, Pool.Allocate)
                """);
        assertThat(python.waitFor()).isZero();
        assertThat(simulator.get("/nodes/pve2/hosts").get("data").asText()).isEqualTo("192.0.2.7 db\n# a=b; é\n");
    }
}
