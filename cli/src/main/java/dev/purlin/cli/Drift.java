package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.purlin.kit.Listed;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.text.TextFiles;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "drift",
        description =
                "Compare stacks with their servers: what has changed, what is missing, and what no stack manages. It writes to neither.",
        footer = {
            "  purlin drift",
            "  purlin drift --stack network --stack apps --markdown",
            "  purlin drift --import-file import.json",
            "  purlin drift --watch"
        })
final class Drift extends Subcommand {
    private static final String IGNORE_FILE = ".purlinignore";

    @Option(
            names = {"-s", "--stack"},
            paramLabel = "NAME",
            description = "A stack to compare; may be repeated. By default the selected one.")
    List<String> stacks = new ArrayList<>();

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Option(names = "--markdown", description = "Print the report as Markdown.")
    boolean markdown;

    @Option(
            names = "--import-file",
            paramLabel = "FILE",
            description = "Write the unmanaged objects for `pulumi import --file`.")
    Optional<Path> importFile = Optional.empty();

    @Option(names = "--force", description = "Overwrite that file if it exists.")
    boolean force;

    @Option(
            names = "--ignore-file",
            paramLabel = "FILE",
            description = "Patterns of what is known (default: " + IGNORE_FILE + " in the project).")
    Optional<Path> ignoreFile = Optional.empty();

    @Option(names = "--watch", description = "Keep running, and print each change as it happens.")
    boolean watch;

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description = "How often --watch looks unprompted (default: ${DEFAULT-VALUE}).")
    int interval = 15;

    @Override
    public Integer call() throws IOException, InterruptedException {
        refuse(json && markdown, "Choose one of --json and --markdown");
        refuse(watch && (markdown || importFile.isPresent()), "--watch goes with neither --markdown nor --import-file");
        refuse(interval < 1, "--interval must be at least 1");
        Predicate<String> ignored = ignored();
        importFile
                .filter(file -> !force && Files.exists(purlin.folder.resolve(file)))
                .ifPresent(file -> {
                    throw new ProviderException(file + " exists; name another, or pass --force");
                });
        // Pulumi takes half a second to open a state, in which another core can load what the comparison needs.
        CompletableFuture<?> unused = CompletableFuture.runAsync(() -> {
            Json.parse("{}");
            Stream.of(Target.values())
                    .forEach(target ->
                            Registry.of(target.provider()).resources().forEach(entry -> Shape.of(entry.record())));
        });
        try (var estate = new Estate(purlin, stacks)) {
            List<Estate.Reach> reaches = estate.read();
            if (reaches.isEmpty()) {
                err().println("The state has no Consul or Proxmox provider, so there is no server to compare it with.");
            }
            List<Deviation> found = new Audit(estate.redactor, ignored, this::progress).of(reaches);
            print(new DriftReport(found));
            if (importFile.isPresent()) {
                write(importFile.get(), found);
            }
            if (watch) {
                // Whoever ends a watch leaves no login behind.
                Runtime.getRuntime().addShutdownHook(new Thread(estate::close));
                follow(estate, ignored, found);
            }
            return found.isEmpty() ? 0 : 1;
        }
    }

    private void refuse(boolean wrong, String mend) {
        if (wrong) {
            throw new ParameterException(spec.commandLine(), mend);
        }
    }

    private Predicate<String> ignored() {
        Optional<Path> file = ignoreFile
                .map(purlin.folder::resolve)
                .or(() -> ProjectFile.find(purlin.folder)
                        .map(project -> project.path().resolveSibling(IGNORE_FILE))
                        .filter(Files::exists));
        List<String> patterns = file.stream()
                .flatMap(
                        path -> TextFiles.read(path.toString(), "--ignore-file").lines())
                .map(line -> line.strip().replaceFirst("\\h+", " "))
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        List<String> kinds = Stream.of(Target.values())
                .flatMap(target ->
                        patterns.isEmpty() ? Stream.empty() : Registry.of(target.provider()).resources().stream())
                .flatMap(entry -> entry.spellings().stream())
                .map(spelling -> Survey.kindOf(spelling.token()))
                .toList();
        for (String pattern : patterns) {
            String kind = pattern.replaceFirst("(?s) .*", "");
            if (kinds.stream().noneMatch(Glob.any(List.of(kind)))) {
                throw new ProviderException("the line " + printable(Words.quote(pattern)) + " of " + file.orElseThrow()
                        + " must begin with a kind of resource, as in AclPolicy scratch-*"
                        + Words.nearest(kind, kinds)
                                .map(near -> "; did you mean " + near + "?")
                                .orElse(""));
            }
        }
        return patterns.isEmpty()
                ? label -> false
                : Glob.any(patterns.stream()
                        .map(pattern -> pattern.contains(" ") ? pattern : pattern + " *")
                        .toList());
    }

    private synchronized void progress(int done, int total) {
        if (spec.commandLine().getColorScheme().ansi().enabled() && (done % 25 == 0 || done == total)) {
            err().print("\r\033[K" + (done == total ? "" : "Compared " + done + " of " + total));
            err().flush();
        }
    }

    private void print(DriftReport report) {
        if (json) {
            printJson(report.json());
            return;
        }
        if (!report.found().isEmpty()) {
            (markdown ? report.markdown() : report.table(this::coloured)).forEach(out()::println);
            out().println();
        }
        out().println(report.summary());
        if (markdown) {
            out().println();
        }
        report.advice(ignoreFile.map(Path::toString).orElse(IGNORE_FILE))
                .forEach(line -> out().println((markdown ? "- " : "  ") + line));
        out().flush();
    }

    /** A watch prints one document to a line. */
    private void printJson(JsonNode report) {
        // JSON itself lets through the control codes above ASCII.
        out().println(Pattern.compile("[\\x7f-\\x9f]")
                .matcher(watch ? report.toString() : report.toPrettyString())
                .replaceAll(code -> "\\\\u%04x".formatted((int) code.group().charAt(0))));
        out().flush();
    }

    private void write(Path file, List<Deviation> found) throws IOException {
        List<Survey.Kind> kinds = found.stream()
                .filter(one -> one.sort() == Deviation.Sort.UNMANAGED
                        && one.subject().urn().isEmpty())
                .map(Deviation::subject)
                .map(object ->
                        new Survey.Kind(object.type(), List.of(new Listed(object.id(), object.name())), List.of()))
                .toList();
        Files.writeString(purlin.folder.resolve(file), ImportFile.of(kinds).toPrettyString() + "\n");
        err().println("Wrote " + Words.count(kinds.size(), "resource") + " to " + file + ".");
    }

    private void follow(Estate estate, Predicate<String> ignored, List<Deviation> first) throws InterruptedException {
        var alarm = new Alarm(Duration.ofSeconds(interval));
        Set<Deviation> known = new LinkedHashSet<>(first);
        while (true) {
            alarm.await(estate.sessions());
            try {
                Set<Deviation> now =
                        new LinkedHashSet<>(new Audit(estate.redactor, ignored, (done, total) -> {}).of(estate.read()));
                // What cannot be seen now has not been mended.
                known.stream()
                        .filter(old -> old.sort() != Deviation.Sort.UNREADABLE
                                && now.stream().anyMatch(gap -> gap.hides(old)))
                        .toList()
                        .forEach(now::add);
                announce(
                        List.copyOf(Sets.difference(now, known)),
                        Sets.difference(known, now).stream()
                                .filter(old -> now.stream().noneMatch(old::isContinuedBy))
                                .toList());
                known = now;
            } catch (ProviderException e) {
                err().println("warning: " + printable(estate.redactor.clean(String.valueOf(e.getMessage()))));
                err().flush();
            }
        }
    }

    private void announce(List<Deviation> fresh, List<Deviation> over) {
        String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        if (!json) {
            fresh.forEach(one ->
                    out().println(time + " " + coloured("yellow", one.sort().toString()) + " " + line(one)));
            over.forEach(
                    one -> out().println(time + " " + coloured("green", "no longer " + one.sort()) + " " + line(one)));
            out().flush();
        } else if (!fresh.isEmpty() || !over.isEmpty()) {
            printJson(new DriftReport(fresh).json().put("time", time).set("cleared", new DriftReport(over).json()));
        }
    }

    private static String line(Deviation one) {
        return printable(DriftReport.title(one.subject()) + ": " + DriftReport.detail(one, text -> text));
    }
}
