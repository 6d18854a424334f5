package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.Context;
import com.pulumi.automation.WorkspaceStack;
import dev.purlin.examples.consul.Shop;
import dev.purlin.examples.proxmox.Lab;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.Project;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What an operator is told before anything is applied, through the real engine and the command. */
class ForesightTest {
    private static final String VM =
            "{db: {type: 'proxmoxve:index/vmLegacy:VmLegacy', inputs: {nodeName: 'pve1', vmId: 200, poolId: 'lab', clone: {vmId: %d}}}}";

    @Test
    void aGuestSurvivesAMistypedReplacementAndItsDeleteIsForetold() {
        try (Simulator simulator = Simulator.start();
                Project project = Project.declared().with(simulator.environment())) {
            simulator.call("POST", "/pools", Map.of("poolid", "lab"));
            simulator.call("POST", "/nodes/pve1/qemu", Map.of("vmid", "9000", "scsi0", "local-lvm:4"));
            simulator.call("POST", "/nodes/pve1/qemu/9000/template", Map.of());
            project.declare(VM.formatted(9000)).pulumi("up", "--yes", "--skip-preview");

            project.declare(VM.formatted(9001));
            String finding = "clone.vmId names VM 9001, which does not exist; did you mean 9000?";
            assertThat(project.pulumi("preview").replaceFirst("(?s).*Diagnostics:", ""))
                    .containsOnlyOnce("warning: preflight: " + finding);
            Project.Result refused = project.attempt("up", "--yes", "--skip-preview");
            assertThat(refused.exit()).isNotZero();
            assertThat(refused.all()).contains(finding);
            assertThat(simulator
                            .get("/nodes/pve1/qemu/200/status/current")
                            .path("status")
                            .asText())
                    .isEqualTo("running");

            String loss = "destroys local-lvm:vm-200-disk-0 (4 GiB)";
            assertThat(Project.succeeded(CommandTest.purlin(project.declare("{}"), "preview"))
                            .out())
                    .containsSubsequence("delete db", loss, "1 change.");
            assertThat(Project.succeeded(CommandTest.purlin(project, "preview", "--destroy"))
                            .out())
                    .contains(loss);

            simulator.call("POST", "/access/users", Map.of("userid", "team@pve"));
            String secret = simulator
                    .call("POST", "/access/users/team@pve/token/ci", Map.of("privsep", "0"))
                    .path("value")
                    .asText();
            project.with(Map.of("PROXMOX_VE_API_TOKEN", "team@pve!ci=" + secret));
            Map.of("/pool/lab", "PVEAdmin", "/storage/local-lvm", "PVEDatastoreUser")
                    .forEach((path, role) -> grant(simulator, path, role));
            assertThat(CommandTest.purlin(project, "doctor").out())
                    .contains("this stack also needs", "VM.Clone on /vms/9000");
            grant(simulator, "/vms/9000", "PVETemplateUser");
            assertThat(CommandTest.purlin(project, "doctor").out()).contains("enough for this stack's 1 resource");
        }
    }

    private static void grant(Simulator simulator, String path, String role) {
        simulator.call("PUT", "/access/acl", Map.of("path", path, "roles", role, "users", "team@pve"));
    }

    @Test
    void aDeleteThatEndsAccessIsForetold() {
        Api api = Servers.consul().api();
        try (Project project = Project.declared().with(Servers.consul())) {
            project.declare(
                            "{tills: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {name: 'tills', rules: 'key_prefix \\\"till/\\\" { policy = \\\"write\\\" }'}}}")
                    .pulumi("up", "--yes", "--skip-preview");
            String secret = api.put("acl/token", "{Description: 'till-7', Policies: [{Name: 'tills'}]}")
                    .path("SecretID")
                    .asText();

            assertThat(Project.succeeded(CommandTest.purlin(project.declare("{}"), "preview"))
                            .all())
                    .contains("token `till-7`", "loses write on key_prefix `till/`")
                    .doesNotContain(secret);
            project.pulumi("destroy", "--yes", "--skip-preview");
        }
    }

    @Test
    void theJavaExamplesDeployFromNothingWithTheLeastTokens() throws Exception {
        try (Simulator simulator = Simulator.start();
                Project project = new Project("test", "java")
                        .with(Servers.consul())
                        .with(simulator.environment())
                        .withStack()) {
            Consumer<Context> both = context -> {
                Shop.declare(context);
                Lab.declare(context);
            };
            try (WorkspaceStack stack = InlineStack.of(project, both)) {
                stack.up();
                Least.both(project, simulator);
                project.pulumi("destroy", "--yes", "--skip-preview");

                project.with(Map.of("PURLIN_PREFLIGHT", "fail"));
                stack.preview();
                assertThat(stack.up().standardOutput()).contains("9 created");
                project.pulumi("refresh", "--yes", "--skip-preview", "--expect-no-changes");
                project.pulumi("destroy", "--yes", "--skip-preview");
            }
        }
    }
}
