package dev.purlin.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code bin/purlin} as a user runs it. */
class CommandTest {
    static Project.Result purlin(Project project, String... arguments) {
        return project.run(
                Stream.concat(Stream.of(Tools.root().resolve("bin/purlin").toString()), Stream.of(arguments))
                        .toList());
    }

    @Test
    void useWinsOverACachedPluginOfTheRecordedVersionAndUndoGoesBack() throws IOException {
        try (Project project = Project.declared().with(Servers.consul())) {
            project.declare(
                    "{policy: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {rules: ''}, options: {version: '3.15.1'}}}");
            project.pulumi("up", "--yes", "--skip-preview");
            String typed = "# my project\r\nname:  test\r\nruntime: python # as ever\r\n";
            project.write("Pulumi.yaml", typed);
            Path cached = Files.createDirectories(
                            project.folder().resolveSibling("home/plugins/resource-consul-v3.15.1"))
                    .resolve("pulumi-resource-consul");
            assertThat(Files.writeString(cached, "#!/bin/sh\necho the cached plugin ran >&2\nexit 1\n")
                            .toFile()
                            .setExecutable(true))
                    .isTrue();
            assertThat(purlin(project, "doctor").all()).contains("from its cache, which is not Purlin");

            project.with(Map.of("PURLIN_HOME", Tools.root().toString()));
            assertThat(purlin(project, "use").exit()).isZero();

            project.pulumi("preview", "--refresh", "--expect-no-changes");
            assertThat(Project.succeeded(purlin(project, "doctor")).out()).contains("Pulumi will load Purlin");
            assertThat(purlin(project, "use").out()).contains("already loads");
            assertThat(purlin(project, "use", "--undo").exit()).isZero();
            assertThat(project.folder().resolve("Pulumi.yaml")).hasContent(typed);
            assertThat(project.attempt("preview").all()).contains("the cached plugin ran");
        }
    }

    @Test
    void doctorReadsTheStacksSettingsAndNamesEachMend() {
        try (Simulator simulator = Simulator.start();
                Project project = Project.declared()) {
            String weak = Servers.consul()
                    .token("key_prefix \"\" { policy = \"write\" }")
                    .path("SecretID")
                    .asText();
            project.pulumi(
                    "config",
                    "set-all",
                    "--plaintext",
                    "consul:address=" + Servers.consul().address(),
                    "--secret",
                    "consul:token=" + weak);
            project.with(simulator.environment());

            Project.Result result = Project.succeeded(purlin(project, "doctor", "--json"));

            assertThat(checks(result))
                    .hasEntrySatisfying(
                            "consul rights",
                            text -> assertThat(text)
                                    .startsWith("warn")
                                    .contains("acl:write")
                                    .doesNotContain("key:write"))
                    .hasEntrySatisfying(
                            "consul version", text -> assertThat(text).contains("agent:read"))
                    .hasEntrySatisfying(
                            "proxmox version", text -> assertThat(text).startsWith("ok Proxmox VE 9"))
                    .hasEntrySatisfying(
                            "proxmox rights", text -> assertThat(text).startsWith("ok"));
            assertThat(result.all()).doesNotContain(weak, "\u001b");

            project.with(Map.of(
                    "PROXMOX_VE_INSECURE",
                    "false",
                    "CONSUL_HTTP_ADDR",
                    Servers.consul().address(),
                    "CONSUL_HTTP_TOKEN",
                    "revoked"));
            result = purlin(project, "doctor", "--json", "--no-stack");
            assertThat(result.exit()).isOne();
            assertThat(checks(result))
                    .hasEntrySatisfying(
                            "consul credentials",
                            text -> assertThat(text).startsWith("fail").contains("CONSUL_HTTP_TOKEN"))
                    .hasEntrySatisfying(
                            "proxmox server",
                            text -> assertThat(text).startsWith("fail").contains("SSL_CERT_FILE"));
        }
    }

    private static Map<String, String> checks(Project.Result result) {
        return Json.parse(result.out())
                .path("checks")
                .valueStream()
                .collect(Collectors.toMap(
                        check -> check.path("provider").asText() + " "
                                + check.path("check").asText(),
                        check -> check.path("status").asText() + " "
                                + check.path("detail").asText()));
    }

    @Test
    void simulatePrintsVariablesThatWork() throws IOException {
        try (Project project = new Project("test", "python")) {
            Process simulator = project.command(
                            List.of(Tools.root().resolve("bin/purlin").toString(), "simulate"))
                    .start();
            try {
                String exports = simulator.inputReader(UTF_8).lines().limit(3).collect(Collectors.joining("\n"));

                Project.Result doctor = project.run(List.of(
                        "sh",
                        "-c",
                        exports + "\nexec \"$0\" doctor --no-stack",
                        Tools.root().resolve("bin/purlin").toString()));

                assertThat(Project.succeeded(doctor).out()).contains("logged in as root@pam");
            } finally {
                simulator.destroy();
            }
        }
    }

    @Test
    void helpVersionCompletionAndMistakesHaveTheirExitCodes() {
        try (Project project = new Project("test", "python").with(Servers.consul())) {
            assertThat(Project.succeeded(purlin(project, "--version")).out()).containsPattern("^purlin \\d+\\.\\d+");
            assertThat(Project.succeeded(purlin(project, "adopt", "--help")).out())
                    .contains("--kind 'Acl*'");
            assertThat(Project.succeeded(purlin(project, "completion")).out()).contains("complete -F", "--undo");
            assertThat(purlin(project).exit()).isEqualTo(2);
            Project.Result mistyped = purlin(project, "adopt", "consul", "--no-stack", "--kind", "AclPolcy");
            assertThat(mistyped.exit()).isEqualTo(2);
            assertThat(mistyped.err()).contains("did you mean AclPolicy?");
        }
    }
}
