package dev.purlin.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What each run of the engine pays for starting a plugin. */
record Launches(Workload workload, Report report) {
    void run() throws IOException {
        Map<String, String> variables = workload.variablesOfBoth();
        for (String name : List.of("consul", "proxmoxve")) {
            var ours = new Report.Side("Purlin");
            var peer = new Report.Side("the Go provider's handshake");
            double memory = 0;
            // Unmeasured, since this process loads its own gRPC client on the first call.
            Launched.start(Workload.command("pulumi-resource-" + name), variables)
                    .close();
            goProvider();
            for (int round = 0; round < 3 * workload.rounds(); round++) {
                peer.samples().add(goProvider());
                try (Launched launched = Launched.start(Workload.command("pulumi-resource-" + name), variables)) {
                    ours.samples().add(launched.startup().toNanos() / 1e9);
                    launched.plugin().configure("{}");
                    memory = Math.max(memory, launched.peakMebibytes());
                }
            }
            report.within("Launch to first answer, " + name, ours, peer, 12);
            report.count("Memory after configuring, " + name, memory, "MiB", 100);
        }
    }

    private static double goProvider() throws IOException {
        Path program;
        try (Stream<Path> files = Files.walk(Tools.tofuPlugins())) {
            program = files.filter(file -> file.getFileName().toString().startsWith("terraform-provider-consul"))
                    .findFirst()
                    .orElseThrow();
        }
        var builder = new ProcessBuilder(program.toString());
        // The public constant by which a Terraform plugin knows that it was started on purpose.
        builder.environment()
                .put("TF_PLUGIN_MAGIC_COOKIE", "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2");
        builder.environment().put("PLUGIN_PROTOCOL_VERSIONS", "5");
        long start = System.nanoTime();
        Process process = builder.start();
        String handshake = process.inputReader(UTF_8).readLine();
        double seconds = (System.nanoTime() - start) / 1e9;
        process.destroyForcibly().onExit().join();
        assertThat(handshake).contains("|grpc");
        return seconds;
    }
}
