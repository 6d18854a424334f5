package dev.purlin.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Many small resources, where the engine's own work is the floor. */
record Policies(Workload workload, Report report) {
    private static final List<List<String>> COMMANDS = List.of(
            List.of("up", "--yes", "--skip-preview"),
            List.of("refresh", "--yes", "--skip-preview"),
            List.of("preview"));

    void run() throws IOException {
        List<Report.Side> ours = sides("Purlin");
        List<Report.Side> floor = sides("a do-nothing plugin");
        var peer = new Report.Side("OpenTofu");
        Path idle = IdlePlugin.install();
        for (int round = 0; round < workload.rounds(); round++) {
            measure(Project.python("bench/policies"), ours);
            Project project = Project.python("bench/policies");
            Path file = project.folder().resolve("Pulumi.yaml");
            Files.writeString(
                    file,
                    Files.readString(file).replace(Tools.root().resolve("bin").toString(), idle.toString()));
            measure(project, floor);
            try (Project tofu = Project.tofu(
                            Workload.variables(workload.consul().address()))
                    .write("main.tf", """
                    resource "consul_acl_policy" "policy" {
                      count = 200
                      name  = "peer-%d-${count.index}"
                      rules = "operator = \\"read\\""
                    }
                    """.formatted(round))) {
                peer.time(() -> tofu.tofu("apply", "-auto-approve"));
            }
        }
        for (int i = 0; i < COMMANDS.size(); i++) {
            report.within("`" + COMMANDS.get(i).get(0) + "` of 200 ACL policies", ours.get(i), floor.get(i), 1.2);
        }
        report.within("`up` of 200 ACL policies", ours.get(0), peer, 0);
        Tools.deleteTree(idle);
    }

    private static List<Report.Side> sides(String name) {
        return COMMANDS.stream().map(command -> new Report.Side(name)).toList();
    }

    private void measure(Project project, List<Report.Side> sides) {
        try (project) {
            project.with(workload.consul())
                    .with(Map.of("PREFIX", UUID.randomUUID().toString()));
            for (int i = 0; i < COMMANDS.size(); i++) {
                String[] command = COMMANDS.get(i).toArray(String[]::new);
                sides.get(i).time(() -> assertThat(project.pulumi(command)).contains("201 "));
            }
        }
    }
}
