package dev.purlin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.purlin.kit.ProviderException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** A project's {@code .purlin} folder: scripts that find Purlin on any machine, and the least version that will do. */
record Launchers(Path folder) {
    static final String PATH = ".purlin/bin";
    // Many projects ignore every bin/, and Git on Windows would change the line ends that each script needs.
    private static final Map<String, String> FOR_GIT =
            Map.of(".gitignore", "!bin/\n!bin/*\n", ".gitattributes", "bin/* -text\n");

    static Launchers of(ProjectFile project) {
        return new Launchers(project.folder().resolve(".purlin"));
    }

    Path script(String plugin) {
        return folder.resolve("bin/pulumi-resource-" + plugin);
    }

    /** The one that Pulumi starts on this system. */
    Path program(String plugin) {
        return File.separatorChar == '/' ? script(plugin) : batch(plugin);
    }

    private Path batch(String plugin) {
        return folder.resolve("bin/pulumi-resource-" + plugin + ".cmd");
    }

    Path version() {
        return folder.resolve("version");
    }

    boolean areCurrent(String plugin) throws IOException {
        for (Map.Entry<Path, String> file : files(plugin).entrySet()) {
            if (!Files.isRegularFile(file.getKey())
                    || !Arrays.equals(
                            Files.readAllBytes(file.getKey()), file.getValue().getBytes(UTF_8))) {
                return false;
            }
        }
        return Files.isExecutable(script(plugin));
    }

    void write(String plugin) throws IOException {
        Files.createDirectories(folder.resolve("bin"));
        for (Map.Entry<Path, String> file : files(plugin).entrySet()) {
            Files.writeString(file.getKey(), file.getValue());
        }
        for (Map.Entry<String, String> file : FOR_GIT.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        if (!script(plugin).toFile().setExecutable(true, false)) {
            throw new ProviderException("cannot make " + script(plugin) + " executable");
        }
    }

    /** With the last plugin, all else that is Purlin's goes too. */
    void remove(String plugin) throws IOException {
        Files.deleteIfExists(script(plugin));
        Files.deleteIfExists(batch(plugin));
        if (folder.resolve("bin").toFile().delete()) {
            Files.deleteIfExists(version());
            for (String name : FOR_GIT.keySet()) {
                Files.deleteIfExists(folder.resolve(name));
            }
            boolean unused = folder.toFile().delete();
        }
    }

    private Map<Path, String> files(String plugin) throws IOException {
        return Map.of(
                script(plugin),
                template("launcher.sh", plugin),
                batch(plugin),
                template("launcher.cmd", plugin).replace("\n", "\r\n"));
    }

    private static String template(String name, String plugin) throws IOException {
        return Resources.toString(Resources.getResource(Launchers.class, name), UTF_8)
                .replace("@NAME@", plugin);
    }
}
