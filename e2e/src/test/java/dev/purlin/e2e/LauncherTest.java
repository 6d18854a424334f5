package dev.purlin.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherTest {
    @ParameterizedTest
    @ValueSource(strings = {"pulumi-resource-consul", "pulumi-resource-proxmoxve"})
    void aPluginStartsQuietlyThroughLinksFromACopyWithAStaleArchive(String name, @TempDir Path folder)
            throws Exception {
        Path copy = Files.createDirectories(folder.resolve("a copy"));
        assertThat(new ProcessBuilder("cp", "-R", "bin", "lib", copy.toString())
                        .directory(Tools.root().toFile())
                        .start()
                        .waitFor())
                .isZero();
        Path relative = Files.createSymbolicLink(folder.resolve("relative"), Path.of("a copy/bin", name));
        Path link = Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("links")).resolve(name), relative);

        Launched launched = Launched.start(link, Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"));
        launched.close();

        assertThat(launched.process().getErrorStream()).isEmpty();
        assertThat(launched.process().inputReader(UTF_8).lines()).isEmpty();
    }
}
