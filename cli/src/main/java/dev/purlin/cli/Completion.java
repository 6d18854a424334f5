package dev.purlin.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footer = "  source <(purlin completion)")
final class Completion extends Subcommand {
    @Override
    public Integer call() {
        out().print(AutoComplete.bash("purlin", spec.root().commandLine()));
        out().flush();
        return 0;
    }
}
