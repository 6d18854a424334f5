package dev.purlin.e2e;

import static dev.purlin.e2e.CommandTest.purlin;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.ConsulProvider;
import dev.purlin.kit.schema.Schema;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** What {@code purlin sdk} generates, in place of the published SDKs. */
class SdkTest {
    /** The pinned Pulumi has only Python's generator. */
    private static void needsGenerator(Project project, String language) {
        Assumptions.assumeFalse(
                project.shell("command -v \"$1\" || true", "pulumi-language-" + language)
                        .isEmpty(),
                "skipped: pulumi-language-" + language + " is not on PATH");
    }

    @Test
    void aPythonExampleRunsUnchangedAndCanUseWhatIsNew() throws IOException {
        try (ConsulServer consul = ConsulServer.start("{}");
                Simulator simulator = Simulator.start();
                Project project =
                        Project.python("examples/consul-mesh").with(consul).with(simulator.environment())) {
            project.pulumi("up", "--yes", "--skip-preview");
            assertThat(Project.succeeded(purlin(project, "sdk")).out())
                    .contains("pip install", "./sdks/consul", "./sdks/proxmoxve");
            project.with(Map.of(
                    "PYTHONPATH",
                    project.folder().resolve("sdks/consul") + ":"
                            + project.folder().resolve("sdks/proxmoxve")));
            project.pulumi("preview", "--expect-no-changes");

            project.write("__main__.py", Files.readString(project.folder().resolve("__main__.py")) + """
          import pulumi_proxmoxve as proxmoxve
          consul.Keys("logo", keys=[{"path": "logo", "value_base64": "/wA="}])
          vm = proxmoxve.VmLegacy("web", node_name="pve1", vm_id=200, disks=[{"interface": "scsi0", "size": 1}])
          proxmoxve.Snapshot("fresh", vm_id=vm.vm_id, name="fresh")
          """);
            assertThat(project.pulumi("up", "--yes", "--skip-preview")).contains("3 created");
            assertThat(consul.api().get("kv/logo").findValuesAsText("Value")).containsExactly("/wA=");
        }
    }

    @Test
    void aTypeScriptExampleRunsUnchangedAndCanUseWhatIsNew() throws IOException {
        try (Project project = new Project("search", "nodejs")) {
            needsGenerator(project, "nodejs");
            try (ConsulServer consul = ConsulServer.start("{}")) {
                project.with(consul).withStack();
                Servers.typescript(project, "up", "examples/consul-typescript/index");
                Project.succeeded(purlin(project, "sdk"));
                String example = Files.readString(Tools.root().resolve("examples/consul-typescript/index.ts"));
                project.write("index.ts", example)
                        .write(
                                "next.ts",
                                example
                                        + "new consul.Keys(\"logo\", { keys: [{ path: \"logo\", valueBase64: \"/wA=\" }] });\n");
                project.shell("""
            ln -s "$1" ../node_modules
            mkdir -p node_modules/@pulumi
            ln -s ../../sdks/consul node_modules/@pulumi/consul
            for sdk in sdks/*; do "$1/.bin/tsc" --project $sdk; done
            "$1/.bin/tsc" --strict --skipLibCheck --target es2022 --module node16 --outDir out index.ts next.ts
            """, Tools.root().resolve("node_modules"));
                Servers.typescript(
                        project,
                        "preview",
                        project.folder().resolve("out/index").toString());
                Servers.typescript(
                        project, "up", project.folder().resolve("out/next").toString());
                assertThat(consul.api().get("kv/logo").findValuesAsText("Value"))
                        .containsExactly("/wA=");
            }
        }
    }

    @Test
    void theGoSdkIsThePublishedModule() {
        try (Project project = new Project("test", "go")) {
            needsGenerator(project, "go");
            assertThat(Project.succeeded(purlin(project, "sdk", "consul")).out())
                    .contains("-replace github.com/pulumi/pulumi-consul/sdk/v3=./sdks/consul");
            assertThat(project.folder().resolve("sdks/consul/go.mod"))
                    .content()
                    .startsWith("module github.com/pulumi/pulumi-consul/sdk/v3\n");
            assertThat(project.folder().resolve("sdks/consul/go/consul/keyring.go"))
                    .exists();
        }
    }

    @Test
    void replacesItsOwnFolderButNotTheUsers() {
        try (Project project = new Project("test", "java")) {
            project.shell("mkdir -p sdks/consul && echo mine >sdks/consul/notes");
            assertThat(purlin(project, "sdk", "consul").err()).contains("is not from `purlin sdk`");
            assertThat(project.folder().resolve("sdks/consul/notes")).hasContent("mine");

            Project.succeeded(purlin(project, "sdk", "consul", "--out", "other"));
            Project.succeeded(purlin(project, "sdk", "consul", "--out", "other"));
            assertThat(project.shell("ls -A other")).isEqualTo("consul\n");
            assertThat(project.folder().resolve("other/consul/src/main/java/com/pulumi/consul/Keyring.java"))
                    .exists();
        }
    }

    /** Pulumi's generator for .NET downloads a logo, so no test runs it. */
    @Test
    void aPropertyNamedLikeItsClassHasThePublishedNameInCsharp() {
        Function<JsonNode, String> name =
                property -> property.at("/language/csharp/name").asText();
        assertThat(name.apply(Schema.of(new ConsulProvider())
                        .path("resources")
                        .path("consul:index/keys:Keys")
                        .at("/properties/keys")))
                .isEqualTo("KeysCollection");
        assertThat(name.apply(Schema.of(new ProxmoxProvider())
                        .path("resources")
                        .path("proxmoxve:metrics/serverLegacy:ServerLegacy")
                        .at("/inputProperties/server")))
                .isEqualTo("serverAddress");
    }
}
