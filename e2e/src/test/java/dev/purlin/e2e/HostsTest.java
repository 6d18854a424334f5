package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.Context;
import com.pulumi.automation.UpOptions;
import com.pulumi.automation.WorkspaceStack;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Props;
import io.muehlbachler.pulumi.proxmoxve.GroupLegacy;
import io.muehlbachler.pulumi.proxmoxve.GroupLegacyArgs;
import io.muehlbachler.pulumi.proxmoxve.HostsLegacy;
import io.muehlbachler.pulumi.proxmoxve.HostsLegacyArgs;
import io.muehlbachler.pulumi.proxmoxve.PoolLegacy;
import io.muehlbachler.pulumi.proxmoxve.PoolLegacyArgs;
import io.muehlbachler.pulumi.proxmoxve.RoleLegacy;
import io.muehlbachler.pulumi.proxmoxve.RoleLegacyArgs;
import io.muehlbachler.pulumi.proxmoxve.TimeLegacy;
import io.muehlbachler.pulumi.proxmoxve.TimeLegacyArgs;
import io.muehlbachler.pulumi.proxmoxve.inputs.GroupLegacyAclArgs;
import io.muehlbachler.pulumi.proxmoxve.inputs.HostsLegacyEntryArgs;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Hosts through the engine, on each generation of the published SDKs and on ours. */
class HostsTest {
    private static final String FILE = "127.0.0.1 localhost\n192.0.2.11 pve1\n";

    private final Simulator simulator = Simulator.start();

    @AfterEach
    void stop() {
        simulator.close();
    }

    private Project project() {
        return new Project("hosts", "nodejs").with(simulator.environment()).withStack();
    }

    private void isDeployed(Project project) {
        assertThat(project.outputs())
                .isEqualTo(Props.json("{addresses: ['127.0.0.1', '192.0.2.11'], read: [['localhost'], ['pve1']]}"));
        assertThat(simulator
                        .get("/nodes/pve1/hosts")
                        .path("data")
                        .asText()
                        .lines()
                        .filter(line -> line.matches("[^#].*")))
                .containsExactlyElementsOf(FILE.lines().toList());
    }

    @Test
    void python() {
        try (Project project = Project.python("e2e/python/hosts").with(simulator.environment())) {
            project.pulumi("up", "--yes", "--skip-preview");

            isDeployed(project);
            assertThat(project.pulumi("destroy", "--yes", "--skip-preview")).contains("/etc/hosts");
        }
    }

    @Test
    void typescriptOnVersion8() {
        try (Project project = project()) {
            Servers.typescript(project, "up", "e2e/typescript/hosts-8");

            isDeployed(project);
            Servers.typescript(project, "preview", "e2e/typescript/hosts-8");
        }
    }

    @Test
    void aStackFromVersion5MovesToOurJavaSdkWithNothingCreatedReplacedOrDeleted() throws Exception {
        try (Project project = project()) {
            Servers.typescript(project, "up", "e2e/typescript/hosts-5");
            isDeployed(project);
            int before = simulator.exchanges().size();

            try (WorkspaceStack stack = InlineStack.of(project, HostsTest::underTodaysNames)) {
                assertThat(stack.up(UpOptions.builder().expectNoChanges(true).build())
                                .standardOutput())
                        .contains("6 unchanged");
            }

            assertThat(simulator.exchanges().stream().skip(before)).noneMatch(Exchange::isWrite);
            assertThat(project.state().findValuesAsText("type"))
                    .contains("proxmoxve:index/hostsLegacy:HostsLegacy", "proxmoxve:index/roleLegacy:RoleLegacy");
        }
    }

    @SuppressWarnings("deprecation") // The old program gave a group its ACLs, and this one must stay the same.
    private static void underTodaysNames(Context context) {
        List<?> unused = List.of(
                new HostsLegacy(
                        "hosts",
                        HostsLegacyArgs.builder()
                                .nodeName("pve1")
                                .entry(
                                        HostsLegacyEntryArgs.builder()
                                                .address("127.0.0.1")
                                                .hostnames("localhost")
                                                .build(),
                                        HostsLegacyEntryArgs.builder()
                                                .address("192.0.2.11")
                                                .hostnames("pve1")
                                                .build())
                                .build()),
                new TimeLegacy(
                        "time",
                        TimeLegacyArgs.builder()
                                .nodeName("pve1")
                                .timeZone("Europe/Vienna")
                                .build()),
                new RoleLegacy(
                        "role",
                        RoleLegacyArgs.builder()
                                .roleId("Watcher")
                                .privileges("VM.Audit")
                                .build()),
                new GroupLegacy(
                        "group",
                        GroupLegacyArgs.builder()
                                .groupId("ops")
                                .acls(GroupLegacyAclArgs.builder()
                                        .path("/vms")
                                        .roleId("Watcher")
                                        .build())
                                .build()),
                new PoolLegacy(
                        "pool",
                        PoolLegacyArgs.builder()
                                .poolId("lab")
                                .comment("For experiments")
                                .build()));
    }

    @Test
    void anImportByTheNodesNameIsFollowedByAnEmptyPreview() {
        simulator.writeHosts("pve1", "# ours\r\n127.0.0.1\tlocalhost\r\n  192.0.2.11 pve1 # this node");
        try (Project project = Project.declared().with(simulator.environment())) {
            String generated =
                    project.pulumi("import", "--yes", "proxmoxve:index/hosts:Hosts", "first_node_host_entries", "pve1");

            assertThat(generated).contains("proxmoxve.Hosts(\"first_node_host_entries\"", "192.0.2.11");
            assertThat(project.state().findValuesAsText("id")).contains("pve1_hosts");
            project.declare("""
                    {first_node_host_entries: {type: 'proxmoxve:index/hosts:Hosts', options: {protect: true}, inputs: {nodeName: 'pve1',
                      entry: [{address: '127.0.0.1', hostnames: ['localhost']}, {address: '192.0.2.11', hostnames: ['pve1']}]}}}
                    """);
            project.pulumi("preview", "--refresh", "--expect-no-changes");
        }
    }
}
