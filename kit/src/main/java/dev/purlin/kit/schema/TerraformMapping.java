package dev.purlin.kit.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import com.google.common.collect.Maps;
import dev.purlin.kit.provider.Lineage;
import dev.purlin.kit.value.Json;
import java.util.Map;
import java.util.function.BiConsumer;

/** Terraform's names for a schema's resources, functions and properties, in the form that Pulumi's converter reads. */
public final class TerraformMapping {
    // The bridge's numbers for the kinds of value.
    private static final Map<String, Integer> KINDS =
            Map.of("boolean", 1, "integer", 2, "number", 3, "string", 4, "array", 5, "object", 6);

    /** The converter takes structure from one tree, and names from another. */
    private record Trees(ObjectNode structure, ObjectNode names) {}

    private final JsonNode schema;
    private final Lineage lineage;

    private TerraformMapping(JsonNode schema, Lineage lineage) {
        this.schema = schema;
        this.lineage = lineage;
    }

    public static JsonNode of(JsonNode schema, Lineage lineage) {
        var mapping = new TerraformMapping(schema, lineage);
        ObjectNode root = Json.object()
                .put("name", lineage.terraform())
                .put("version", schema.path("version").asText());
        ObjectNode provider = root.putObject("provider");
        mapping.fields(
                schema.at("/config/variables"),
                new Trees(provider.putObject("schema"), root.putObject("config")),
                true);
        mapping.members(
                "resources", "/properties", new Trees(provider.putObject("resources"), root.putObject("resources")));
        mapping.members(
                "functions",
                "/outputs/properties",
                new Trees(provider.putObject("dataSources"), root.putObject("dataSources")));
        return root;
    }

    private void members(String kind, String properties, Trees into) {
        schema.path(kind).forEachEntry((token, member) -> {
            String name = lineage.terraformName().apply(token);
            fields(
                    member.at(properties),
                    new Trees(
                            into.structure().putObject(name),
                            into.names().putObject(name).put("tok", token).putObject("fields")),
                    lineage.indexesBlocks().test(token));
        });
    }

    private void fields(JsonNode properties, Trees into, boolean indexed) {
        BiConsumer<String, String> add = (property, spelt) -> {
            String name = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, spelt);
            if (!into.names().has(name)) {
                value(
                        properties.path(property),
                        new Trees(
                                into.structure().putObject(name),
                                into.names().putObject(name).put("name", property)),
                        indexed);
            }
        };
        properties.forEachEntry((property, type) -> add.accept(property, property));
        Maps.filterKeys(lineage.terraformProperties(), properties::has).forEach(add);
        // Pulumi made the name of every list plural, so Terraform's may be either.
        properties
                .propertyStream()
                .filter(entry -> entry.getValue().has("items"))
                .forEach(entry -> add.accept(entry.getKey(), Properties.Owner.singular(entry.getKey())));
    }

    private void value(JsonNode type, Trees into, boolean indexed) {
        boolean block = type.has("$ref");
        into.structure()
                .put(
                        "type",
                        KINDS.get(
                                block
                                        ? (indexed ? "array" : "object")
                                        : type.path("type").asText()))
                .put("optional", true);
        if (block && indexed) {
            into.structure().put("maxItems", 1);
        }
        JsonNode element = block ? type : type.has("items") ? type.path("items") : type.path("additionalProperties");
        if (element.has("$ref") && !type.has("additionalProperties")) {
            JsonNode properties = schema.path("types")
                    .path(element.path("$ref").asText().replace("#/types/", ""))
                    .path("properties");
            // The converter looks for a single block's names beside it, and for those of a list's blocks in its
            // element.
            ObjectNode names = Json.object();
            (block ? into.names() : into.names().putObject("element")).set("fields", names);
            fields(properties, new Trees(into.structure().withObject("/element/resource"), names), indexed);
        } else if (!element.isMissingNode()) {
            value(
                    element,
                    new Trees(
                            into.structure().withObject("/element/schema"),
                            into.names().putObject("element")),
                    indexed);
        }
    }
}
