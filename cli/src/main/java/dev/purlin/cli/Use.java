package dev.purlin.cli;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Release;
import java.io.IOException;
import java.nio.file.Files;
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
        footer = {"  purlin use", "  purlin use consul", "  purlin use --at-least 0.1.0", "  purlin use --undo"})
final class Use extends Subcommand {
    @Parameters(paramLabel = "PROVIDER", description = "${COMPLETION-CANDIDATES}; both by default.")
    List<Target> targets = new ArrayList<>();

    @Option(names = "--undo", description = "Go back to the plugins that Pulumi finds by itself.")
    boolean undo;

    @Option(
            names = "--at-least",
            paramLabel = "VERSION",
            description = "Make the plugins refuse to start if Purlin is older.")
    Optional<String> least = Optional.empty();

    @Override
    public Integer call() throws IOException {
        ProjectFile file = purlin.project();
        least.ifPresent(version -> Release.require(version, "--at-least"));
        List<String> names = (targets.isEmpty() ? List.of(Target.values()) : targets)
                .stream().map(Target::plugin).toList();

        var section = new PluginsSection(file.text());
        try {
            for (String name : names) {
                if (undo) {
                    section.remove(name);
                } else if (!section.pathOf(name).equals(Optional.of(Launchers.PATH))) {
                    section.add(name, Launchers.PATH);
                }
            }
        } catch (ProviderException e) {
            throw new ProviderException("cannot change " + file.path() + ": " + e.getMessage(), e);
        }
        boolean changed = !section.text().equals(file.text());
        Launchers launchers = Launchers.of(file);
        String plugins = String.join(" and ", names);
        if (undo) {
            if (changed) {
                file.write(section.text());
            }
            for (String name : names) {
                // An entry that the user has typed may still name them.
                if (!section.pathOf(name).equals(Optional.of(Launchers.PATH))) {
                    launchers.remove(name);
                }
            }
            out().println(file.path()
                    + (changed ? " no longer loads " + plugins + " from Purlin." : " has nothing to undo."));
            return 0;
        }
        for (String name : names) {
            changed |= !launchers.areCurrent(name);
            launchers.write(name);
        }
        if (least.isPresent()) {
            Files.writeString(launchers.version(), least.get() + "\n");
        }
        if (changed || least.isPresent()) {
            file.write(section.text());
            out().println(file.path() + " now loads " + plugins + " from Purlin. Commit it with the folder .purlin.");
            out().println("Run `pulumi preview`; it should show no changes.");
        } else {
            out().println(file.path() + " already loads " + plugins + " from Purlin.");
        }
        Finding found = new PluginLookup(purlin, names.get(0)).find();
        if (found.isFatal()) {
            err().println("warning: " + found.text());
        }
        return 0;
    }
}
