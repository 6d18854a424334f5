package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.purlin.kit.request.Wait;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.content.Contents;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Mistakes and their undoing, through the real engine and the command. */
class UndoTest {
    private static final String VM = "type: 'proxmoxve:index/vmLegacy:VmLegacy'";
    private static final String GUESTS = """
            {db: {%s, inputs: {nodeName: 'pve1', vmId: 200, stopOnDestroy: true, networkDevices: [{}], disks: [{interface: 'scsi0', importFrom: 'local:import/os.qcow2'}]}},
             cache: {type: 'proxmoxve:CT/container:Container', inputs: {nodeName: 'pve1', vmId: 300, unprivileged: true, disk: {datastoreId: 'local-lvm'},
               operatingSystem: {templateFileId: 'local:vztmpl/os.tar.zst'}, initialization: {userAccount: {password: {'$secret': 'hunter22'}}}}}}""".formatted(VM);

    private final Simulator simulator = Simulator.start();
    private final Project project =
            Project.declared().with(simulator.environment()).with(Map.of("PURLIN_SAFETY_BACKUP", "local"));

    @BeforeEach
    void furnish() {
        simulator.edit(
                Contents.class,
                contents -> Stream.of("local:import/os.qcow2", "local:vztmpl/os.tar.zst")
                        .forEach(file -> contents.put("pve1", file, 1 << 30)));
    }

    @AfterEach
    void stop() {
        project.close();
        simulator.close();
    }

    private String status(String guest) {
        return simulator
                .get("/nodes/pve1/" + guest + "/status/current")
                .path("status")
                .asText();
    }

    @Test
    void guestsThatWereDestroyedByMistakeComeBackIntoTheStack() throws Exception {
        project.declare(GUESTS).pulumi("up", "--yes", "--skip-preview");
        assertThat(CommandTest.purlin(project, "restore").out()).contains("no safety backup");

        simulator.faults().slowTask("vzdump", Duration.ofSeconds(3));
        Process engine = project.command(Project.pulumiCommand("destroy", "--yes", "--skip-preview", "--parallel", "1"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        new Wait(Duration.ofMinutes(1), "")
                .require(
                        () -> simulator.exchanges().stream()
                                .anyMatch(sent -> sent.path().contains(":vzdump:")),
                        "no backup began");
        engine.descendants().forEach(ProcessHandle::destroyForcibly);
        assertThat(engine.waitFor()).isNotZero();
        assertThat(simulator.get("/cluster/resources").findValuesAsText("vmid"))
                .containsExactlyInAnyOrder("200", "300");

        assertThat(project.pulumi("destroy", "--yes", "--skip-preview"))
                .contains("`purlin restore 200` brings it back");
        assertThat(Project.succeeded(CommandTest.purlin(project, "restore")).out())
                .contains("deleting", "test/test db", "test/test cache");
        assertThat(Json.parse(CommandTest.purlin(project, "restore", "--json").out())
                        .findValuesAsText("vmId"))
                .contains("200", "300");
        assertThat(CommandTest.purlin(project, "restore", "200").all()).contains("[y/N]", "Nothing was restored");

        for (String id : List.of("200", "300")) {
            String advice = Project.succeeded(project.run(List.of(
                            "sh",
                            "-c",
                            "echo y | \"$0\" restore $1",
                            Tools.root().resolve("bin/purlin").toString(),
                            id)))
                    .out();
            Demo.follow(project, advice);
        }
        assertThat(List.of(status("qemu/200"), status("lxc/300"))).containsOnly("running");
        project.pulumi("preview", "--expect-no-changes");

        assertThat(CommandTest.purlin(project, "restore", "200", "--yes").err()).contains("is never overwritten");
        assertThat(CommandTest.purlin(project, "restore", "200", "--yes", "--id", "201")
                        .out())
                .contains("new MAC addresses");
        assertThat(status("qemu/201")).isEqualTo("stopped");
    }

    @Test
    void fullClonesOutliveANewImageAndTakeTurnsAcrossProviders() {
        String program = """
                {base: {%1$s, inputs: {nodeName: 'pve1', vmId: 9000, template: true, disks: [{interface: 'scsi0', fileId: 'local:import/%2$s.qcow2'}]}},
                 one: {%1$s, inputs: {nodeName: 'pve1', vmId: 201, tags: ['etcd'], cpu: {cores: %3$d}, clone: {vmId: {'$id': 'base'}}}},
                 two: {%1$s, provider: {}, inputs: {nodeName: 'pve1', vmId: 202, tags: ['etcd'], cpu: {cores: %3$d}, clone: {vmId: {'$id': 'base'}}}}}""";
        project.with(Map.of("PURLIN_RESTART_GROUPS", "etcd"))
                .declare(program.formatted(VM, "os", 1))
                .pulumi("up", "--yes", "--skip-preview");
        simulator.edit(Contents.class, contents -> contents.put("pve1", "local:import/next.qcow2", 1 << 30));
        int before = simulator.exchanges().size();

        assertThat(project.declare(program.formatted(VM, "next", 1)).pulumi("up", "--yes"))
                .contains("1 to replace", "1 replaced");
        assertThat(simulator.exchanges().stream().skip(before))
                .filteredOn(Exchange::isWrite)
                .noneMatch(write -> write.path().matches(".*/qemu/20.*"));

        simulator.faults().beforeTask("qmstart", task -> {
            // Long enough for the engine to begin the other update.
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2));
            throw ApiError.failure("cannot allocate memory");
        });
        assertThat(project.declare(program.formatted(VM, "next", 2))
                        .attempt("up", "--yes", "--skip-preview")
                        .all())
                .contains("cannot allocate memory", "is left alone, since");
    }
}
