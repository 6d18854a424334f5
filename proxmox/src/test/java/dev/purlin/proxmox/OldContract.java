package dev.purlin.proxmox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.provider.Spelling;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Holds what is served under an old token against the schema of that version. */
final class OldContract {
    private final JsonNode schema;
    private final Set<String> found = new TreeSet<>();

    OldContract(String version) throws IOException {
        schema = Json.parse(Files.readAllBytes(Tools.shared("contracts/proxmoxve-" + version + ".json")));
    }

    List<String> tokens() {
        return Stream.of("resources", "functions")
                .flatMap(kind -> schema.path(kind).propertyStream())
                .map(Map.Entry::getKey)
                .filter(token -> token.startsWith("proxmoxve:"))
                .toList();
    }

    /** What a program written for that version could send or read, and we would refuse or not give. */
    Set<String> differences() {
        var provider = new ProxmoxProvider();
        Registry<Proxmox> registry = Registry.of(provider);
        compare(
                Spelling.of("config"),
                "",
                schema.path("config").path("variables"),
                Shape.of(provider.settings()).fields(),
                true);
        for (Registry.ResourceEntry<Proxmox, ?> entry : registry.resources()) {
            Collection<Field> fields = Shape.of(entry.record()).fields();
            for (Spelling spelling : entry.spellings()) {
                JsonNode old = schema.path("resources").path(spelling.token());
                compare(spelling, "", old.path("inputProperties"), fields, true);
                compare(spelling, "", old.path("properties"), fields, false);
            }
        }
        for (Registry.FunctionEntry<Proxmox, ?, ?> entry : registry.functions()) {
            Collection<Field> arguments = Shape.of(entry.arguments()).fields();
            List<Field> results = Stream.concat(Shape.of(entry.result()).fields().stream(), arguments.stream())
                    .toList();
            for (Spelling spelling : entry.spellings()) {
                JsonNode old = schema.path("functions").path(spelling.token());
                compare(spelling, "", old.path("inputs").path("properties"), arguments, true);
                compare(spelling, "", old.path("outputs").path("properties"), results, false);
            }
        }
        return found;
    }

    private void compare(
            Spelling spelling, String parent, JsonNode properties, Collection<Field> fields, boolean input) {
        var matched = new HashSet<String>();
        properties.properties().forEach(property -> {
            String path = parent + property.getKey();
            String name = spelling.renamed().getOrDefault(path, property.getKey());
            matched.add(name);
            Optional<Field> field =
                    fields.stream().filter(own -> own.name().equals(name)).findFirst();
            // A nested type lists its outputs among its inputs.
            if (field.isEmpty() || (input && parent.isEmpty() && !field.get().isInput())) {
                found.add(spelling.token() + " " + path + " is missing");
            } else if (!fits(spelling, path, property.getValue(), field.get().type(), input)) {
                found.add(spelling.token() + " " + path + " has another type");
            }
        });
        fields.stream()
                .filter(field -> input
                        && !properties.isMissingNode()
                        && field.role() == Field.Role.REQUIRED
                        && !matched.contains(field.name()))
                .forEach(field -> found.add(spelling.token() + " " + parent + field.name() + " is new but required"));
    }

    private boolean fits(Spelling spelling, String path, JsonNode old, Type type, boolean input) {
        if (type instanceof Type.Block block) {
            JsonNode nested = schema.path("types")
                    .path(old.path("$ref").asText().replace("#/types/", "").replace("%2F", "/"));
            compare(
                    spelling,
                    path + ".",
                    nested.path("properties"),
                    block.shape().fields(),
                    input);
            return !nested.isMissingNode();
        }
        if (type instanceof Type.Many many) {
            return old.has("items") && fits(spelling, path, old.path("items"), many.element(), input);
        }
        if (type instanceof Type.Dict dict) {
            return old.has("additionalProperties")
                    && fits(spelling, path, old.path("additionalProperties"), dict.element(), input);
        }
        String own = type instanceof Type.Scalar scalar ? scalar.name().toLowerCase(Locale.ROOT) : "string";
        return old.path("type").asText().equals(own)
                || (own.equals("number") && old.path("type").asText().equals("integer"));
    }
}
