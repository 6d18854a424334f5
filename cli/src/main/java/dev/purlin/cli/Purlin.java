package dev.purlin.cli;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Release;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(
        name = "purlin",
        description = "Native Pulumi providers for Consul and Proxmox VE.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Purlin.Version.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:It worked.", "1:It failed, or found a problem.", "2:The command line was wrong."},
        footerHeading = "%nExamples:%n",
        footer = {
            "  purlin use              Make the Pulumi project here load Purlin",
            "  purlin doctor           Check plugins, servers and credentials",
            "  purlin drift            See what has changed behind the stack's back",
            "  purlin adopt consul     Write an import file for a whole cluster"
        })
public final class Purlin {
    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            Use.class,
            Doctor.class,
            Preview.class,
            Privileges.class,
            Drift.class,
            Adopt.class,
            Restore.class,
            Sdk.class,
            Reference.class,
            Simulate.class,
            Completion.class);

    final Environment environment;
    final Path folder;

    Purlin(Map<String, String> variables, Path folder) {
        this.environment = new Environment(variables);
        this.folder = folder;
    }

    public static void main(String[] arguments) {
        System.exit(new Purlin(System.getenv(), Path.of("").toAbsolutePath())
                .commandLine(arguments)
                .execute(arguments));
    }

    private CommandLine commandLine(String[] arguments) {
        // Reading a command's annotations takes time, so the one that is named is often the only one read.
        List<Class<? extends Subcommand>> named = COMMANDS.stream()
                .filter(command -> command != Completion.class
                        && arguments.length > 0
                        && command.getSimpleName().toLowerCase(Locale.ROOT).equals(arguments[0]))
                .toList();
        var line = new CommandLine(this);
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return line.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof ProviderException
                            || failure instanceof IOException
                            || failure instanceof UncheckedIOException)) {
                        throw failure;
                    }
                    String message = failure instanceof ProviderException ? failure.getMessage() : failure.toString();
                    command.getErr().println(command.getColorScheme().errorText("error: ") + message);
                    return 1;
                });
    }

    /** The project that the command was started in. */
    ProjectFile project() {
        return ProjectFile.find(folder)
                .orElseThrow(() ->
                        new ProviderException("there is no Pulumi.yaml here or above; run this in a Pulumi project"));
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return Stream.concat(
                            Stream.of("purlin " + Release.current()),
                            Arrays.stream(Target.values())
                                    .map(target -> target.provider().info())
                                    .map(info -> "serves the " + info.name() + " SDKs up to " + info.version()))
                    .toArray(String[]::new);
        }
    }
}
