package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.schema.Schema;
import dev.purlin.kit.value.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "reference",
        description = "Print the properties and import IDs of resources and functions, as Markdown.",
        footer = {"  purlin reference consul KeyPrefix", "  purlin reference proxmox 'sdn.*' | less"})
final class Reference extends Subcommand {
    @Parameters(index = "0", paramLabel = "PROVIDER", description = "One of ${COMPLETION-CANDIDATES}.")
    Target target = Target.CONSUL;

    @Parameters(
            index = "1..*",
            paramLabel = "GLOB",
            description = "Names of resources or functions, or Provider; all by default.")
    List<String> names = new ArrayList<>();

    private JsonNode schema = Json.object();

    @Override
    public Integer call() {
        schema = Schema.of(target.provider());
        var entries = new LinkedHashMap<String, JsonNode>(Map.of("Provider", schema.path("provider")));
        for (String kind : List.of("resources", "functions")) {
            schema.path(kind)
                    .propertyStream()
                    .sorted(Map.Entry.comparingByKey())
                    .forEach(entry -> entries.put(Survey.kindOf(entry.getKey()), entry.getValue()));
        }
        List<String> chosen = entries.keySet().stream().filter(Glob.any(names)).toList();
        if (chosen.isEmpty()) {
            throw new ProviderException("there is no resource or function " + names.get(0)
                    + Words.nearest(names.get(0), entries.keySet())
                            .map(near -> "; did you mean " + near + "?")
                            .orElse(""));
        }
        out().println("# " + schema.path("displayName").asText() + " reference");
        chosen.forEach(name -> section(name, Objects.requireNonNull(entries.get(name))));
        return 0;
    }

    private void section(String name, JsonNode entry) {
        boolean function = entry.has("outputs");
        JsonNode inputs = function ? entry.path("inputs").path("properties") : entry.path("inputProperties");
        JsonNode outputs = (function ? entry.path("outputs") : entry).path("properties");
        out().println("\n## " + name + "\n\n" + description(entry));
        out().println("\n| Property | Type | Notes | Description |\n|---|---|---|---|");
        rows("", inputs, function ? entry.path("inputs").path("required") : entry.path("requiredInputs"), false);
        ObjectNode outputsOnly = Json.object();
        outputs.propertyStream()
                .filter(output -> !inputs.has(output.getKey()))
                .forEach(output -> outputsOnly.set(output.getKey(), output.getValue()));
        rows("", outputsOnly, Json.array(), true);
    }

    private void rows(String prefix, JsonNode properties, JsonNode required, boolean output) {
        for (Map.Entry<String, JsonNode> entry : properties.properties()) {
            JsonNode property = entry.getValue();
            boolean needed = !output
                    && required.valueStream().anyMatch(name -> name.asText().equals(entry.getKey()));
            String notes = Stream.of(
                            output ? "output" : "",
                            needed ? "required" : "",
                            property.has("secret") ? "secret" : "",
                            property.has("willReplaceOnChanges") ? "replaces" : "")
                    .filter(note -> !note.isEmpty())
                    .collect(Collectors.joining(", "));
            String path = prefix + entry.getKey();
            out().println("| `" + path + "` | " + type(property) + " | " + notes + " | "
                    + description(property).replace("|", "\\|").replace("\n", " ") + " |");
            for (String ref : property.findValuesAsText("$ref")) {
                JsonNode block = schema.path("types").path(ref.replace("#/types/", ""));
                rows(
                        path + (property.has("$ref") ? "." : "[]."),
                        block.path("properties"),
                        block.path("required"),
                        output);
            }
        }
    }

    private static String description(JsonNode node) {
        return node.path("description").asText()
                + (node.has("deprecationMessage")
                        ? " Deprecated: " + node.path("deprecationMessage").asText()
                        : "");
    }

    private static String type(JsonNode property) {
        if (property.has("items")) {
            return "list of " + type(property.path("items"));
        }
        return property.has("additionalProperties")
                ? "map of " + type(property.path("additionalProperties"))
                : property.path("type").asText("object");
    }
}
