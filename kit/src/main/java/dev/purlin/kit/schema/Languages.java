package dev.purlin.kit.schema;

import dev.purlin.kit.value.Json;
import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.provider.Lineage;
import com.fasterxml.jackson.databind.node.ObjectNode;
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

  private Languages() {}

  static void describe(ObjectNode schema, Lineage lineage) {
    JsonNode languages = Json.parse(SHARED);
    lineage.languages().forEachEntry((name, own) -> languages.withObjectProperty(name).setAll((ObjectNode) own));
    schema.set("language", languages);
    Stream.of("resources", "types").flatMap(kind -> schema.path(kind).propertyStream()).forEach(entry -> {
      String name = entry.getKey().replaceFirst(".*:", "");
      String clash = Character.toLowerCase(name.charAt(0)) + name.substring(1);
      // A twin's class has another name, but the same properties.
      String plain = name.replaceFirst("Legacy$", "");
      String property = lineage.csharpNames().containsKey(plain) ? clash.substring(0, plain.length()) : clash;
      if (entry.getValue().path("properties").has(property) && (property.equals(clash) || schema.path("resources").has(entry.getKey().replace("Legacy", "")))) {
        Stream.of("properties", "inputProperties").map(side -> entry.getValue().path(side).path(property)).filter(JsonNode::isObject)
          .forEach(node -> node.withObject("/language/csharp").put("name", lineage.csharpNames().getOrDefault(plain, name + "Value")));
      }
    });
  }
}
