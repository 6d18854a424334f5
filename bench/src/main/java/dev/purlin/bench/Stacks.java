package dev.purlin.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Whole runs of {@code pulumi up} on the published Python SDK, beside {@code tofu apply} of the same keys. */
record Stacks(Workload workload, Report report) {
    private static final int KEYS = 10_000;

    void onLoopback() {
        var ours = new Report.Side("Purlin");
        var previewed = new Report.Side("Purlin");
        var peer = new Report.Side("OpenTofu");
        var oursOne = new Report.Side("Purlin");
        var peerOne = new Report.Side("OpenTofu");
        for (int round = 0; round < workload.rounds(); round++) {
            String address = workload.consul().address();
            run(pulumi(address), Project.pulumiCommand("up", "--yes", "--skip-preview"), List.of(ours, oursOne));
            run(pulumi(address), Project.pulumiCommand("up", "--yes"), List.of(previewed));
            run(tofu(address), apply(), List.of(peer, peerOne));
        }
        report.faster("`up` of 10,000 keys", ours, peer, 3);
        report.faster("The same with a preview first", previewed, peer, 0);
        report.faster("`up` changing 1 key of 10,000", oursOne, peerOne, 3);
    }

    void atADistance() throws IOException {
        var ours = new Report.Side("Purlin");
        var peer = new Report.Side("OpenTofu");
        try (var far = new Delay(workload.consul().address(), Duration.ofMillis(5))) {
            for (int round = 0; round < workload.rounds(); round++) {
                run(pulumi(far.address()), Project.pulumiCommand("up", "--yes", "--skip-preview"), List.of(ours));
                run(tofu(far.address()), apply(), List.of(peer));
            }
        }
        report.faster("`up` of 10,000 keys, 5 ms added to each round trip", ours, peer, 10);
    }

    /** The first side times the creation; each further one, a change of one key. */
    private void run(Project project, List<String> command, List<Report.Side> sides) {
        try (project) {
            Map<String, String> keys = Workload.keys(KEYS);
            for (Report.Side side : sides) {
                String marker = UUID.randomUUID().toString();
                keys.put("key000042", marker);
                project.write("keys.json", Json.text(Json.of(Records.toValue(keys))));
                side.time(() -> Project.succeeded(project.run(command)));
                workload.expect("bench/", KEYS);
                assertThat(workload.consul()
                                .api()
                                .send("GET", "kv/bench/key000042?raw", new byte[0])
                                .body())
                        .asString(UTF_8)
                        .isEqualTo(marker);
            }
        }
        workload.clear("bench/");
    }

    private static Project pulumi(String address) {
        return Project.python("bench/keys").with(Workload.variables(address));
    }

    private static List<String> apply() {
        return List.of(Tools.program("tofu").toString(), "apply", "-auto-approve", "-no-color");
    }

    private static Project tofu(String address) {
        return Project.tofu(Workload.variables(address)).write("main.tf", """
                resource "consul_key_prefix" "keys" {
                  path_prefix = "bench/"
                  subkeys     = jsondecode(file("keys.json"))
                }
                """);
    }
}
