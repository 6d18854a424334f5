package dev.purlin.kit.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.provider.Lineage;
import dev.purlin.kit.value.Json;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Pulumi's generators need to write SDKs that programs can use in place of the published ones. */
final class Languages {
    private static final String SHARED = """
      {"csharp": {"compatibility": "tfbridge20", "respectSchemaVersion": true, "packageReferences": {"Pulumi": "3.*"}},
       "go": {"generateResourceContainerTypes": true, "generateExtraInputTypes": true, "respectSchemaVersion": true},
       "java": {},
       "nodejs": {"compatibility": "tfbridge20", "respectSchemaVersion": true, "disableUnionOutputTypes": true},
       "python": {"compatibility": "tfbridge20", "respectSchemaVersion": true, "inputTypes": "classes-and-dicts", "pyproject": {"enabled": true}}}
      """;

    static final String REQUIRED = "/language/nodejs/requiredOutputs";

    private Languages() {}

    static void describe(ObjectNode schema, Lineage lineage) {
        JsonNode languages = Json.parse(SHARED);
        lineage.languages()
                .forEachEntry((name, own) -> languages.withObjectProperty(name).setAll((ObjectNode) own));
        schema.set("language", languages);
        Pattern filled = Pattern.compile(lineage.filled());
        schema.path("resources").forEachEntry((token, resource) -> nameForCsharp(token, resource, lineage));
        schema.path("types").forEachEntry((token, type) -> {
            nameForCsharp(token, type, lineage);
            Set<String> required = new TreeSet<>();
            type.at(REQUIRED).forEach(name -> required.add(name.asText()));
            type.path("properties")
                    .propertyStream()
                    .map(Map.Entry::getKey)
                    .filter(name -> filled.matcher(Properties.Owner.of(token).name() + "." + name)
                            .matches())
                    .forEach(required::add);
            if (!required.isEmpty()) {
                required.forEach(type.<ArrayNode>withArray(REQUIRED).removeAll()::add);
            }
        });
    }

    /** A "Legacy" twin has no clash of its own, but the published SDK gives it the same names. */
    private static void nameForCsharp(String token, JsonNode type, Lineage lineage) {
        String own = Properties.Owner.of(token).name();
        String name = own.replaceFirst("Legacy$", "");
        String property = Character.toLowerCase(name.charAt(0)) + name.substring(1);
        if (name.equals(own) || (lineage.csharpNames().containsKey(name) && !token.contains(":index/"))) {
            Stream.of("properties", "inputProperties")
                    .map(side -> type.path(side).path(property))
                    .filter(JsonNode::isObject)
                    .forEach(node -> node.withObject("/language/csharp")
                            .put("name", lineage.csharpNames().getOrDefault(name, name + "Value")));
        }
    }
}
