package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The release archives, outside the checkout and with no Java but their own. */
class ArchiveTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void pack() {
        try (Project anywhere = new Project("test", "python")) {
            Project.succeeded(anywhere.run(List.of(
                    Tools.root().resolve("scripts/dist.py").toString(),
                    folder.resolve("dist").toString(),
                    "--only",
                    "own",
                    "--level",
                    "1")));
            anywhere.shell("cd \"$1\" && sha256sum --check SHA256SUMS", folder.resolve("dist"));
        }
    }

    private static String archive(String pattern) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("dist"))) {
            return files.filter(file -> file.getFileName().toString().matches(pattern))
                    .findFirst()
                    .orElseThrow()
                    .toString();
        }
    }

    private static Project withoutJava() throws IOException {
        Project project = Project.declared().with(Servers.consul()).with(Map.of("JAVA_HOME", "/nonexistent"));
        Path broken = Files.writeString(project.folder().resolveSibling("path/java"), "#!/bin/sh\nexit 1\n");
        assertThat(broken.toFile().setExecutable(true)).isTrue();
        return project.write("Pulumi.yaml", "name: test\nruntime: python\n");
    }

    /** The plugins also start from their cache. */
    private static void deploys(Project project, String summary) throws IOException {
        Path logs = Files.createDirectory(project.folder().resolveSibling("classes"));
        project.with(Map.of("PURLIN_JAVA_OPTIONS", "-Xlog:class+load:file=" + logs + "/%p"));
        assertThat(project.pulumi("up", "--yes", "--skip-preview")).contains(summary);
        project.with(Map.of("PURLIN_JAVA_OPTIONS", ""));

        try (Stream<Path> files = Files.list(logs)) {
            assertThat(files.toList())
                    .isNotEmpty()
                    .allSatisfy(log -> assertThat(log).content().contains("PluginMain source: shared objects file"));
        }
    }

    @Test
    void worksReadOnlyUnderAPathWithSpacesAsAnOrdinaryUser() throws IOException {
        Path home = Files.createDirectories(folder.resolve("my tools"));
        try (Project project = withoutJava();
                Simulator simulator = Simulator.start()) {
            project.with(simulator.environment());
            Project.succeeded(project.run(List.of(
                    "sh",
                    "-c",
                    "tar -xzf \"$0\" -C \"$1\" && chmod -R a-w \"$1\" && chmod a+rx \"$1/..\"",
                    archive("purlin-[\\d.]+-\\w+-\\w+\\.tar\\.gz"),
                    home.toString())));
            String purlin;
            try (Stream<Path> top = Files.list(home)) {
                purlin = top.reduce((one, another) -> Path.of("more than one top folder"))
                        .orElseThrow()
                        .resolve("bin/purlin")
                        .toString();
            }

            Project.succeeded(project.run(List.of(purlin, "use")));
            project.with(
                    Map.of("PURLIN_HOME", Path.of(purlin, "../..").normalize().toString()));
            assertThat(Path.of(purlin, "../../THIRD-PARTY.txt").normalize())
                    .content()
                    .contains("com.google.guava:guava", "Apache License");
            project.declare("""
                    {policy: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {rules: ''}},
                     time: {type: 'proxmoxve:index/timeLegacy:TimeLegacy', inputs: {nodeName: 'pve1', timeZone: 'Asia/Tokyo'}}}
                    """);
            deploys(project, "3 created");

            // Root may write anywhere, so there the command is run once more as nobody.
            String asNobody =
                    "cd /; if [ $(id -u) = 0 ]; then set -- setpriv --reuid=65534 --regid=65534 --clear-groups \"$@\"; fi; exec \"$@\"";
            assertThat(project.run(List.of(
                            "sh",
                            "-c",
                            asNobody,
                            "sh",
                            "env",
                            "PATH=" + Path.of(purlin).getParent(),
                            purlin,
                            "doctor",
                            "--no-stack")))
                    .satisfies(result ->
                            assertThat(Project.succeeded(result).out()).contains("Consul 1.", "Proxmox VE 9"));
            Project.succeeded(project.run(List.of("chmod", "-R", "u+w", home.toString())));
        }
    }

    @Test
    void pulumiInstallsAPluginArchiveAndRunsIt() throws IOException {
        try (Project project = withoutJava()) {
            project.pulumi(
                    "plugin",
                    "install",
                    "resource",
                    "consul",
                    "3.15.1",
                    "--file",
                    archive("pulumi-resource-consul-.*"));

            project.declare(
                    "{policy: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {rules: ''}, options: {version: '3.15.1'}}}");

            deploys(project, "2 created");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    .*whl | python -m venv --without-pip venv && python -m pip --python venv/bin/python install --quiet --no-index "$1" && venv/bin/purlin use
    .*tgz | echo {} >package.json && npm install --offline --no-audit --no-fund "$1" && node_modules/.bin/purlin use
    """)
    void aProjectPinsItAsAPackage(String file, String install) throws IOException {
        try (Project project = withoutJava()) {
            project.shell(install, archive(file));
            deploys(
                    project.declare("{policy: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {rules: ''}}}"),
                    "2 created");
        }
    }

    @Test
    void theArchiveWithoutARuntimeRunsOnTheJavaThatIsThere() throws IOException {
        try (Project project = new Project("test", "python").with(Servers.consul())) {
            assertThat(project.shell(
                            "tar -xzf \"$1\" && ls */lib */bin && */bin/purlin doctor --no-stack",
                            archive(".*-any.tar.gz")))
                    .contains("purlin.cmd", "Consul 1.")
                    .doesNotContain("runtime");
        }
    }
}
