package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final Path README = Tools.root().resolve("README.md");
    private static final Path ARCHITECTURE = Tools.root().resolve("docs/architecture.md");

    @Test
    void theReadmesProgramRuns() throws IOException {
        String program = Files.readString(README).split("```python\n", -1)[1].split("```", -1)[0];
        try (Project project = Project.declared().with(Servers.consul()).write("__main__.py", program)) {
            project.pulumi("up", "--yes", "--skip-preview");

            assertThat(Servers.consul().api().get("kv/shop/db/pool?raw").asInt())
                    .isEqualTo(20);
        }
    }

    @Test
    void theHostsPagesProgramCompilesOnOurSdk(@TempDir Path folder) throws IOException {
        String page = Files.readString(Tools.root().resolve("docs/proxmox/hosts.md"));
        Path source = Files.writeString(folder.resolve("Page.java"), """
                import io.muehlbachler.pulumi.proxmoxve.*;
                import io.muehlbachler.pulumi.proxmoxve.inputs.*;
                class Page { void declare() { %s } }
                """.formatted(
                        page.split("```java\n", -1)[1].split("```", -1)[0]));

        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
    }

    @Test
    void theWorkedExampleIsTheSource() throws IOException {
        String page = Files.readString(ARCHITECTURE);
        List<MatchResult> excerpts = Pattern.compile("]\\(([^)]+\\.java)\\):\n\n```java\n(.*?)```", Pattern.DOTALL)
                .matcher(page)
                .results()
                .toList();

        assertThat(excerpts).hasSize(page.split("```java", -1).length - 1).isNotEmpty();
        for (MatchResult excerpt : excerpts) {
            assertThat(Files.readString(ARCHITECTURE.resolveSibling(excerpt.group(1))))
                    .contains(excerpt.group(2));
        }
    }

    @Test
    void everyAnnotationIsExplained() throws IOException {
        try (Stream<Path> files = Files.list(Tools.root().resolve("kit/src/main/java/dev/purlin/kit/annotation"))) {
            assertThat(Files.readString(ARCHITECTURE))
                    .contains(files.map(file -> file.getFileName().toString())
                            .filter(name -> !name.startsWith("package-info"))
                            .map(name -> "`@" + name.replace(".java", "`"))
                            .toList());
        }
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        var broken = new ArrayList<String>();
        try (Stream<Path> docs = Files.walk(Tools.root().resolve("docs"))) {
            Stream<Path> pages = Stream.concat(Stream.of(README), docs);
            for (Path page : pages.filter(Files::isRegularFile).toList()) {
                Pattern.compile("]\\((?!https?:|#)([^)#]+)")
                        .matcher(Files.readString(page))
                        .results()
                        .filter(link -> !Files.exists(page.resolveSibling(link.group(1))))
                        .forEach(link -> broken.add(page.getFileName() + " -> " + link.group(1)));
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReferenceHasPropertiesAndImportIds() {
        try (Project project = new Project("test", "python")) {
            assertThat(Project.succeeded(CommandTest.purlin(project, "reference", "consul", "KeyPrefix"))
                            .out())
                    .contains(
                            "Import it by `<prefix>`",
                            "| `pathPrefix` | string | required, replaces |",
                            "`subkeyCollection[].flags`");
        }
    }
}
