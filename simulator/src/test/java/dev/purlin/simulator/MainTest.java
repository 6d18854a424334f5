package dev.purlin.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void printsTheVariablesToExport() throws IOException {
        Process main = start();
        try (var output = new BufferedReader(new InputStreamReader(main.getInputStream(), UTF_8))) {
            assertThat(output.readLine()).isEqualTo("export PROXMOX_VE_API_TOKEN='" + Simulator.API_TOKEN + "'");
            assertThat(output.readLine()).matches("export PROXMOX_VE_ENDPOINT='https://127\\.0\\.0\\.1:\\d+/'");
            assertThat(main.isAlive()).isTrue();
        } finally {
            main.destroy();
        }
    }

    @Test
    void saysSoWhenThePortIsTaken() throws IOException, InterruptedException {
        try (Simulator first = Simulator.start()) {
            Process main = start(Integer.toString(URI.create(first.endpoint()).getPort()));
            assertThat(new String(main.getErrorStream().readAllBytes(), UTF_8)).contains("cannot listen on port");
            assertThat(main.waitFor()).isOne();
        }
    }

    private static Process start(String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ArrayList<>(List.of(
                java, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).start();
    }
}
