package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Project;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WebClusterTest {
    @Test
    void bothProvidersWorkInOneProgramWithTheLeastTokens() {
        try (Simulator simulator = Simulator.start();
                Project project = Project.python("examples/web-cluster")
                        .with(Servers.consul())
                        .with(simulator.environment())) {
            simulator.call("POST", "/nodes/pve1/qemu", Map.of("vmid", "9000", "scsi0", "local-lvm:4"));
            simulator.call("POST", "/nodes/pve1/qemu/9000/template", Map.of());

            project.pulumi("config", "set", "templateId", "9000");
            assertThat(Least.both(project, simulator, "--preview"))
                    .contains("pveum acl modify /vms/9000 ", "service \"web\"")
                    .doesNotContainPattern("pveum acl modify / .*--propagate 1");

            assertThat(project.pulumi("up", "--yes")).doesNotContain("preflight");

            List<String> ids = Servers.consul().api().get("catalog/service/web").findValuesAsText("vm");
            assertThat(ids)
                    .extracting(id -> simulator
                            .get("/nodes/pve1/qemu/" + id + "/config")
                            .path("ipconfig0")
                            .asText())
                    .satisfiesExactly(
                            one -> assertThat(one).contains("192.0.2.21/24"),
                            two -> assertThat(two).contains("192.0.2.22/24"),
                            three -> assertThat(three).contains("192.0.2.23/24"));
            assertThat(simulator.get("/nodes/pve3/hosts").path("data").asText()).contains("192.0.2.22 web2");
            project.pulumi("preview", "--refresh", "--expect-no-changes");
            project.pulumi("destroy", "--yes", "--skip-preview");
            assertThat(simulator.get("/nodes/pve1/qemu").findValuesAsText("vmid"))
                    .containsExactly("9000");
        }
    }
}
