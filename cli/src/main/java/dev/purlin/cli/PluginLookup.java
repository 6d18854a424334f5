package dev.purlin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out which plugin Pulumi will load, in Pulumi's own order: the project, then PATH, then its cache. */
record PluginLookup(Purlin purlin, String name) {
    private static final String MEND = "; run `purlin use` in the project";

    Finding find() {
        String program = "pulumi-resource-" + name;
        Optional<ProjectFile> project = ProjectFile.find(purlin.folder);
        Optional<String> named = project.flatMap(file -> new PluginsSection(file.text()).pathOf(name));
        if (named.equals(Optional.of(Launchers.PATH))) {
            return launched(Launchers.of(project.orElseThrow()));
        }
        if (named.isPresent()) {
            Path plugin = project.orElseThrow().folder().resolve(named.get()).resolve(program);
            return Files.isExecutable(plugin)
                    ? judge(plugin, "Pulumi.yaml")
                    : Finding.fail("plugin", "Pulumi.yaml names " + plugin + ", which is not there" + MEND);
        }
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(purlin.environment.first("PATH").orElse(""))
                .filter(folder -> !purlin.environment
                        .flag("PULUMI_IGNORE_AMBIENT_PLUGINS")
                        .orElse(false))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .map(path -> judge(path, "PATH"))
                .orElseGet(() -> inCache(program));
    }

    /** Only the launcher can say whether it finds Purlin. It is run if it is exactly ours. */
    private Finding launched(Launchers launchers) {
        try {
            if (!launchers.areCurrent(name)) {
                return Finding.fail(
                        "plugin",
                        launchers.program(name) + " is missing, not executable, or not this release's" + MEND);
            }
            Process launcher = new ProcessBuilder(launchers.program(name).toString(), "--version")
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String said = launcher.errorReader(UTF_8).lines().collect(Collectors.joining(" "));
            return launcher.onExit().join().exitValue() == 0
                    ? Finding.ok("plugin", "Pulumi will load Purlin, through " + Launchers.PATH)
                    : Finding.fail("plugin", said);
        } catch (IOException e) {
            return Finding.fail("plugin", "cannot run " + launchers.program(name) + ": " + e.getMessage());
        }
    }

    private Finding inCache(String program) {
        Path cache = purlin.environment
                .first("PULUMI_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(purlin.environment.first("HOME").orElse("/"), ".pulumi"))
                .resolve("plugins");
        try (Stream<Path> folders = Files.isDirectory(cache) ? Files.list(cache) : Stream.empty()) {
            List<Path> cached = folders.filter(
                            folder -> folder.getFileName().toString().startsWith("resource-" + name + "-v"))
                    .map(folder -> folder.resolve(program))
                    .filter(Files::isExecutable)
                    .sorted(Comparator.comparing(PluginLookup::isPurlin))
                    .toList();
            if (cached.isEmpty()) {
                return Finding.fail("plugin", "Pulumi will download the published plugin, not load Purlin" + MEND);
            }
            return isPurlin(cached.get(0))
                    ? Finding.warn(
                            "plugin",
                            "Purlin is in Pulumi's cache (" + cached.get(0)
                                    + "), which serves only an SDK of exactly that version" + MEND)
                    : judge(cached.get(0), "its cache");
        } catch (IOException e) {
            return Finding.fail("plugin", "cannot read " + cache + ": " + e.getMessage());
        }
    }

    private static Finding judge(Path plugin, String source) {
        return isPurlin(plugin)
                ? Finding.ok("plugin", "Pulumi will load Purlin: " + plugin + ", from " + source)
                : Finding.fail(
                        "plugin", "Pulumi will load " + plugin + ", from " + source + ", which is not Purlin" + MEND);
    }

    /** Reads the launcher rather than running an unknown program. */
    private static boolean isPurlin(Path plugin) {
        try (InputStream in = Files.newInputStream(plugin)) {
            return new String(in.readNBytes(100), UTF_8).contains("Purlin");
        } catch (IOException e) {
            return false;
        }
    }
}
