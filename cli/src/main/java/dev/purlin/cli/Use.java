package dev.purlin.cli;

import dev.purlin.kit.ProviderException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "use",
        description =
                "Make the Pulumi project in this folder load Purlin's plugins, through the plugins section of Pulumi.yaml.",
        footer = {"  purlin use", "  purlin use consul", "  purlin use --undo"})
final class Use extends Subcommand {
    @Parameters(paramLabel = "PROVIDER", description = "${COMPLETION-CANDIDATES}; both by default.")
    List<Target> targets = new ArrayList<>();

    @Option(names = "--undo", description = "Go back to the plugins that Pulumi finds by itself.")
    boolean undo;

    @Override
    public Integer call() throws IOException {
        ProjectFile file = ProjectFile.find(purlin.folder)
                .orElseThrow(() ->
                        new ProviderException("there is no Pulumi.yaml here or above; run this in a Pulumi project"));
        List<String> names = (targets.isEmpty() ? List.of(Target.values()) : targets)
                .stream().map(Target::plugin).toList();
        Path bin = purlin.bin();
        var section = new PluginsSection(file.text());
        try {
            for (String name : names) {
                if (undo) {
                    section.remove(name);
                } else if (!section.pathOf(name).equals(Optional.of(bin.toString()))) {
                    section.add(name, bin);
                }
            }
        } catch (ProviderException e) {
            throw new ProviderException("cannot change " + file.path() + ": " + e.getMessage(), e);
        }
        String plugins = String.join(" and ", names);
        if (section.text().equals(file.text())) {
            out().println(file.path()
                    + (undo ? " has nothing to undo." : " already loads " + plugins + " from " + bin + "."));
        } else {
            file.write(section.text());
            out().println(file.path()
                    + (undo
                            ? " no longer loads " + plugins + " from Purlin."
                            : " now loads " + plugins + " from " + bin + "."));
            out().println("Run `pulumi preview`; it should show no changes.");
        }
        return 0;
    }
}
