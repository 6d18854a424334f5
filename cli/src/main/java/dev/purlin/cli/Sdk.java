package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.schema.Schema;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sdk",
        description = "Generate SDKs that have all that Purlin adds, under the published ones' names.",
        footer = {"  purlin sdk", "  purlin sdk consul --language go --out ../shared"})
final class Sdk extends Subcommand {
    private static final String MARK = ".generated-by-purlin";

    enum Language {
        PYTHON,
        NODEJS,
        GO,
        DOTNET,
        JAVA;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(
            paramLabel = "PROVIDER",
            description = "${COMPLETION-CANDIDATES}; by default those that the project loads from Purlin.")
    List<Target> targets = new ArrayList<>();

    @Option(
            names = "--language",
            paramLabel = "NAME",
            description = "${COMPLETION-CANDIDATES}; by default the project's.")
    Optional<Language> language = Optional.empty();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FOLDER",
            description = "Where in the project each provider's folder goes (default: ${DEFAULT-VALUE}).")
    Path folder = Path.of("sdks");

    @Override
    public Integer call() throws IOException {
        ProjectFile project = purlin.project();
        var section = new PluginsSection(project.text());
        Language chosen = language.or(() -> Stream.of(Language.values())
                        .filter(one -> section.runtime().equals(Optional.of(one.toString())))
                        .findFirst())
                .orElseThrow(() -> new ProviderException(
                        "the runtime in " + project.path() + " has no SDK; name one with --language"));
        List<Target> used = Stream.of(Target.values())
                .filter(target -> section.pathOf(target.plugin()).isPresent())
                .toList();
        if (targets.isEmpty() && used.isEmpty()) {
            throw new ProviderException(
                    "this project does not load Purlin, whose SDKs would not work with another plugin; run `purlin use` first");
        }
        for (Target target : targets.isEmpty() ? used : targets) {
            Path place = folder.resolve(target.plugin());
            ObjectNode schema = Schema.of(target.provider());
            generate(schema, chosen, project.folder().resolve(place));
            out().println("Wrote " + place + ". "
                    + advice(chosen, schema.path("language").path(chosen.toString()), place));
        }
        return 0;
    }

    /** The old SDK goes only once the new one is whole. */
    private void generate(ObjectNode schema, Language chosen, Path place) throws IOException {
        if (Files.exists(place) && !Files.exists(place.resolve(MARK))) {
            throw new ProviderException(
                    place + " is not from `purlin sdk`; move it away, or name another folder with --out");
        }
        Path draft =
                Files.createTempDirectory(Files.createDirectories(Objects.requireNonNull(place.getParent())), ".draft");
        try {
            Path file = Files.write(draft.resolve("schema.json"), Json.bytes(schema));
            PulumiCli.Result result = new PulumiCli(purlin, Optional.empty())
                    .run(
                            Map.of(),
                            "package",
                            "gen-sdk",
                            file.toString(),
                            "--language",
                            chosen.toString(),
                            "--out",
                            draft.toString());
            if (!result.succeeded()) {
                throw new ProviderException("Pulumi could not generate the " + chosen + " SDK: " + result.said());
            }
            Path made = draft.resolve(chosen.toString());
            complete(chosen, schema, made);
            Files.write(made.resolve(MARK), new byte[0]);
            if (Files.exists(place)) {
                Files.move(place, draft.resolve("old"));
            }
            Files.move(made, place);
        } finally {
            PathUtils.deleteDirectory(draft);
        }
    }

    /** Adds what the generator leaves to a publisher's build. */
    private static void complete(Language chosen, JsonNode schema, Path sdk) throws IOException {
        String version = schema.path("version").asText();
        JsonNode settings = schema.path("language").path(chosen.toString());
        switch (chosen) {
            case NODEJS -> {
                // Compiled in place, it is a package as it stands.
                Path config = sdk.resolve("tsconfig.json");
                Files.writeString(
                        config, Files.readString(config).replace("\"outDir\": \"bin\"", "\"skipLibCheck\": true"));
            }
            case GO -> {
                String name = schema.path("name").asText();
                Files.move(
                        sdk.resolve(name),
                        Files.createDirectory(sdk.resolve("go")).resolve(name));
                Files.writeString(sdk.resolve("go.mod"), "module " + module(settings) + "\n\ngo 1.21\n");
            }
            case DOTNET -> Files.writeString(sdk.resolve("version.txt"), version);
            case JAVA -> {
                Path resources = sdk.resolve("src/main/resources")
                        .resolve(settings.path("basePackage").asText().replace('.', '/'))
                        .resolve(schema.path("name").asText());
                Files.writeString(Files.createDirectories(resources).resolve("version.txt"), version);
            }
            case PYTHON -> {}
        }
    }

    private static String module(JsonNode settings) {
        return settings.path("importBasePath").asText().replaceFirst("/go/[^/]+$", "");
    }

    private static String advice(Language chosen, JsonNode settings, Path place) {
        String path = quoted(place.isAbsolute() ? place.toString() : "./" + place);
        String name = settings.path("packageName").asText();
        return switch (chosen) {
            case PYTHON ->
                "Put that path in place of " + name + " in requirements.txt, and run:\n  pip install " + path;
            case NODEJS ->
                "To use it as " + name + ", run:\n  npm install " + path + " && npm exec -- tsc --project " + path;
            case GO -> "To use it, run:\n  go mod edit -replace " + module(settings) + "=" + path + " && go mod tidy";
            case DOTNET ->
                "Remove the published package from the project, and run:\n  dotnet add reference " + path + "/*.csproj";
            case JAVA ->
                "Remove the published dependency, and add its src/main/java and src/main/resources to the build.";
        };
    }
}
