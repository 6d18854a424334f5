package dev.purlin.e2e;

import static dev.purlin.e2e.CommandTest.purlin;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project that one person switches, and others clone. */
class TeamTest {
    private static final String POLICY = "{policy: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {rules: ''}}}";

    @Test
    void aCloneDeploysWithPurlinAtAnotherPath(@TempDir Path elsewhere) throws IOException {
        try (Project first = Project.declared().declare(POLICY);
                Project second = Project.declared().with(Servers.consul())) {
            first.write("Pulumi.yaml", "name: test\nruntime: python\n").write(".gitignore", "bin/\nPulumi.test.yaml\n");
            Project.succeeded(purlin(first, "use", "--at-least", "0.1"));
            first.shell(
                    "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm switch");
            assertThat(first.shell("git grep -F \"$1\" || true", Tools.root())).isEmpty();
            second.shell(
                    "git -c core.autocrlf=true clone -q -c core.autocrlf=true \"$1\" ../clone && cp -R ../clone/. .",
                    first.folder());

            second.with(Map.of("HOME", elsewhere.toString(), "PURLIN_HOME", elsewhere.toString()));
            assertThat(second.attempt("up", "--yes", "--skip-preview").all())
                    .contains("This project needs Purlin", "make install");
            assertThat(purlin(second, "doctor", "consul").out()).contains("This project needs Purlin");

            second.with(Map.of("PURLIN_HOME", ""))
                    .shell(
                            "mkdir \"$2/build\" && cp -Rp \"$1/bin\" \"$1/lib\" \"$2/build\" && \"$1/scripts/install\" ~/.local \"$2/build\" && rm -r \"$2/build\"",
                            Tools.root(),
                            elsewhere);
            assertThat(second.pulumi("up", "--yes", "--skip-preview")).contains("policy created");

            second.write(".purlin/version", "\uFEFF99.1\r\n");
            assertThat(second.attempt("preview").all()).contains("asks for Purlin 99.1 or later");

            second.shell("\"$1/scripts/install\" ~/.local", Tools.root());
            assertThat(second.shell("find ~/.local ! -type d")).isEmpty();
        }
    }

    @Test
    void useUpgradesAProjectOfTheFirstReleaseAndUndoesBoth() {
        try (Project project = Project.declared()) {
            String typed = "name: test\nruntime: python\n";
            String switched = typed
                    + "plugins:#\n  providers:#\n    - {name: proxmoxve, path: \"/opt/bin\"}#\n    - {name: consul, path: \"/opt/bin\"}#\n"
                            .replace("#", " # added by purlin use");
            for (boolean upgraded : List.of(false, true)) {
                project.write("Pulumi.yaml", switched);
                if (upgraded) {
                    Project.succeeded(purlin(project, "use"));
                    assertThat(project.folder().resolve("Pulumi.yaml"))
                            .hasContent(switched.replace("/opt/bin", ".purlin/bin"));
                }
                Project.succeeded(purlin(project, "use", "--undo"));
                assertThat(project.folder().resolve("Pulumi.yaml")).hasBinaryContent(typed.getBytes(UTF_8));
                assertThat(project.folder().resolve(".purlin")).doesNotExist();
            }
        }
    }
}
