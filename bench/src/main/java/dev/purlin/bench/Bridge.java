package dev.purlin.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The release beside the plugins that it replaces, under the same engine and program. */
record Bridge(Workload workload, Report report) {
    private static final List<String> COMMANDS = List.of("up", "preview", "refresh");

    /** {@code targets} are those on loopback, one for each command. */
    private record Work(String program, String title, int objects, List<Double> targets, double farRefresh) {}

    private static final List<Work> WORK = List.of(
            new Work("keys", "5,000 keys", 5000, List.of(3.0, 0.9, 0.9), 1),
            new Work("policies", "200 policies", 200, List.of(1.0, 0.9, 0.9), 1),
            new Work("machines", "50 VMs", 50, List.of(1.5, 1.5, 1.5), 2));

    private static Optional<Path> plugins() {
        Optional<Path> folder =
                new Environment(System.getenv()).first("PURLIN_TEST_BRIDGED").map(Path::of);
        if (folder.isEmpty()) {
            System.err.println("Skipped: PURLIN_TEST_BRIDGED names no folder with the bridged plugins.");
        }
        return folder;
    }

    void launches() {
        plugins().ifPresent(bridged -> {
            for (String name : List.of("consul", "proxmoxve")) {
                var ours = new Report.Side("Purlin");
                var peer = new Report.Side("bridged");
                double memory = 0;
                // The first round is not counted.
                for (int round = 0; round <= 3 * workload.rounds(); round++) {
                    try (Launched launched = Launched.start(bridged.resolve("pulumi-resource-" + name), Map.of())) {
                        peer.samples().add(launched.startup().toNanos() / 1e9);
                    }
                    try (Launched launched = Launched.start(
                            Workload.release().resolve("bin/pulumi-resource-" + name), workload.variablesOfBoth())) {
                        ours.samples().add(launched.startup().toNanos() / 1e9);
                        launched.plugin().configure("{}");
                        memory = Math.max(memory, launched.peakMebibytes());
                    }
                }
                Stream.of(ours, peer).forEach(side -> side.samples().remove(0));
                report.faster("Launch to first answer, " + name, ours, peer, 0.4);
                report.count("Memory after configuring, " + name, memory, "MiB", 100);
            }
        });
    }

    void stacks(Duration roundTrip) throws IOException {
        Optional<Path> bridged = plugins();
        for (Work work : bridged.isPresent() ? WORK : List.<Work>of()) {
            List<Report.Side> ours =
                    COMMANDS.stream().map(command -> new Report.Side("Purlin")).toList();
            List<Report.Side> peer =
                    COMMANDS.stream().map(command -> new Report.Side("bridged")).toList();
            for (int round = 0; round < workload.rounds(); round++) {
                measure(work, roundTrip, Optional.empty(), ours);
                measure(work, roundTrip, bridged, peer);
            }
            for (int i = 0; i < COMMANDS.size(); i++) {
                double far = COMMANDS.get(i).equals("refresh") ? work.farRefresh() : 0;
                report.faster(
                        work.title() + ": `" + COMMANDS.get(i) + "`"
                                + (roundTrip.isZero() ? "" : ", " + roundTrip.toMillis() + " ms away"),
                        ours.get(i),
                        peer.get(i),
                        roundTrip.isZero() ? work.targets().get(i) : far);
            }
        }
    }

    /** Each side has a new server, and must leave its objects there. */
    private static void measure(Work work, Duration roundTrip, Optional<Path> bridged, List<Report.Side> sides)
            throws IOException {
        if (work.program().equals("machines")) {
            try (Simulator simulator = Simulator.start();
                    var far = new Delay(simulator.endpoint(), roundTrip)) {
                var variables = new HashMap<>(Workload.variables(simulator));
                variables.put("PROXMOX_VE_ENDPOINT", roundTrip.isZero() ? simulator.endpoint() : far.address());
                run(work, variables, bridged, sides);
                assertThat(simulator.get("/nodes/pve1/qemu").findValuesAsText("status"))
                        .hasSize(work.objects())
                        .containsOnly("running");
            }
            return;
        }
        try (ConsulServer consul = new ConsulServer("{bootstrap: true}", true).ready();
                var far = new Delay(consul.address(), roundTrip)) {
            run(work, Workload.variables(roundTrip.isZero() ? consul.address() : far.address()), bridged, sides);
            assertThat(consul.api()
                            .get(work.program().equals("keys") ? "kv/bench/?keys" : "acl/policies")
                            .size())
                    .isGreaterThanOrEqualTo(work.objects());
        }
    }

    private static void run(Work work, Map<String, String> variables, Optional<Path> bridged, List<Report.Side> sides)
            throws IOException {
        try (Project project = new Project("bench", "nodejs").with(variables).withStack()) {
            if (bridged.isPresent()) {
                project.write(
                        "Pulumi.yaml",
                        Files.readString(project.folder().resolve("Pulumi.yaml"))
                                .replace(
                                        Tools.root().resolve("bin").toString(),
                                        bridged.get().toString()));
            } else {
                project.write("Pulumi.yaml", "name: bench\nruntime: nodejs\n")
                        .with(Map.of("PURLIN_HOME", Workload.release().toString()))
                        .shell("\"$PURLIN_HOME/bin/purlin\" use");
            }
            JsonNode seconds = Json.parse(project.shell(
                    "node \"$@\"", Tools.root().resolve("e2e/target/typescript/bench/inline.js"), work.program()));
            IntStream.range(0, sides.size())
                    .forEach(i -> sides.get(i).samples().add(seconds.get(i).asDouble()));
        }
    }
}
