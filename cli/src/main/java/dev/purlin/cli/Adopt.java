package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.Siblings;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "adopt",
        description = "Read a live cluster, without writing to it, and produce the file for `pulumi import --file`.",
        footer = {
            "  purlin adopt consul && pulumi import --file import.json --out adopted.py",
            "  purlin adopt consul --kind 'Acl*' --name 'web-*'",
            "  purlin adopt proxmox --kind VmLegacy --out vms.json"
        })
final class Adopt extends Subcommand {
    @Parameters(paramLabel = "PROVIDER", description = "One of ${COMPLETION-CANDIDATES}.")
    Target target = Target.CONSUL;

    @Option(
            names = {"-k", "--kind"},
            split = ",",
            paramLabel = "GLOB",
            description = "Only these kinds of resource.")
    List<String> kinds = new ArrayList<>();

    @Option(
            names = {"-n", "--name"},
            paramLabel = "GLOB",
            description = "Only objects with these names or IDs.")
    List<String> names = new ArrayList<>();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "The file to write (default: ${DEFAULT-VALUE}).")
    Path file = Path.of("import.json");

    @Option(names = "--force", description = "Overwrite the file if it exists.")
    boolean force;

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Mixin
    StackSettings settings = new StackSettings();

    @Override
    public Integer call() throws IOException {
        Path path = purlin.folder.resolve(file);
        if (Files.exists(path) && !force) {
            throw new ProviderException(file + " exists; name another with --out, or pass --force");
        }
        var redactor = new Redactor();
        List<Survey.Kind> found;
        try (Session<?> session = Session.open(
                target.provider(), settings.of(target, purlin), purlin.environment, redactor, Siblings.NONE)) {
            // One clear error, instead of the same one for every kind.
            Checkup.of(session).stream().filter(Finding::isFatal).findFirst().ifPresent(failure -> {
                throw new ProviderException(redactor.clean(failure.text()));
            });
            var survey = new Survey(session, redactor);
            found = survey.list(
                    chosen(survey.tokens()), Glob.any(names), (step, kind) -> err().println(step + " " + kind));
            if (ProjectFile.find(purlin.folder)
                    .flatMap(project -> new PluginsSection(project.text()).runtime())
                    .orElse("python")
                    .equals("python")) {
                survey.brokenInPython(found).forEach(warning -> err().println("warning: " + printable(warning)));
            }
        }
        int total = found.stream().mapToInt(kind -> kind.objects().size()).sum();
        if (total > 0) {
            Files.writeString(path, ImportFile.of(found).toPrettyString() + "\n");
        }
        if (json) {
            out().println(report(found, total).toPrettyString());
        } else {
            table(found, total);
        }
        return total > 0 ? 0 : 1;
    }

    private List<String> chosen(List<String> tokens) {
        List<String> known = tokens.stream().map(Survey::kindOf).toList();
        for (String kind : kinds) {
            if (tokens.stream().noneMatch(token -> Survey.isOf(token, Glob.any(List.of(kind))))) {
                throw new ParameterException(
                        spec.commandLine(),
                        "There is no kind " + kind
                                + Words.nearest(kind, known)
                                        .map(near -> "; did you mean " + near + "?")
                                        .orElse("; choose from " + String.join(", ", known)));
            }
        }
        return tokens.stream()
                .filter(token -> Survey.isOf(token, Glob.any(kinds)))
                .toList();
    }

    private JsonNode report(List<Survey.Kind> found, int total) {
        ObjectNode report =
                Json.object().put("file", total > 0 ? file.toString() : null).put("resources", total);
        ArrayNode rows = report.putArray("kinds");
        for (Survey.Kind kind : found) {
            ArrayNode unseen = rows.addObject()
                    .put("type", kind.token())
                    .put("found", kind.objects().size())
                    .putArray("unseen");
            kind.unseen().forEach(unseen::add);
        }
        return report;
    }

    private void table(List<Survey.Kind> found, int total) {
        String row = "%-36s %6s  %s%n";
        out().printf(row, "KIND", "FOUND", "NOT SEEN");
        found.stream()
                .filter(kind -> !kind.objects().isEmpty() || !kind.unseen().isEmpty())
                .forEach(kind -> out().printf(
                                row,
                                Survey.kindOf(kind.token()),
                                kind.objects().size(),
                                String.join("; ", kind.unseen())));
        out().println(
                        total == 0
                                ? "\nFound nothing to import, so no file was written."
                                : "\nWrote " + Words.count(total, "resource") + " to " + file
                                        + ". Next: pulumi import --file " + file);
    }
}
