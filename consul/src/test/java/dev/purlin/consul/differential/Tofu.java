package dev.purlin.consul.differential;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Applies Pulumi declarations with OpenTofu and terraform-provider-consul, under that provider's own names. */
final class Tofu implements AutoCloseable {
    private static final String SOURCE = "registry.terraform.io/hashicorp/consul";

    private final Project project;
    private final JsonNode schemas;

    Tofu(String address) {
        project = Project.tofu(Map.of("CONSUL_HTTP_ADDR", address, "CONSUL_HTTP_TOKEN", ConsulServer.ROOT_TOKEN));
        schemas = Json.parse(project.tofu("providers", "schema", "-json").out())
                .path("provider_schemas")
                .path(SOURCE)
                .path("resource_schemas");
    }

    /** Each resource waits for the one before it, so that both sides work in the same order. */
    void apply(Map<String, Declaration> declarations) {
        ObjectNode configuration = Json.object();
        var addresses = new LinkedHashMap<String, String>();
        String previous = null;
        for (Map.Entry<String, Declaration> entry : declarations.entrySet()) {
            String type = nameFor("consul" + entry.getValue().kind(), schemas);
            JsonNode inputs = entry.getValue().resolved(name -> "${" + addresses.get(name) + ".id}");
            ObjectNode resource = block(inputs, schemas.path(type).path("block"));
            if (previous != null) {
                resource.putArray("depends_on").add(previous);
            }
            configuration
                    .withObjectProperty("resource")
                    .withObjectProperty(type)
                    .set(entry.getKey(), resource);
            previous = type + "." + entry.getKey();
            addresses.put(entry.getKey(), previous);
        }
        project.write("resources.tf.json", Json.text(configuration));
        // Pulumi does not refresh before an update either.
        project.tofu("apply", "-auto-approve", "-refresh=false", "-no-color");
    }

    private static ObjectNode block(JsonNode inputs, JsonNode schema) {
        ObjectNode known = Json.object();
        Stream.of("attributes", "block_types")
                .flatMap(kind -> schema.path(kind).propertyStream())
                .forEach(entry -> known.set(entry.getKey(), entry.getValue()));
        ObjectNode block = Json.object();
        inputs.properties().forEach(input -> {
            String name = nameFor(input.getKey(), known);
            JsonNode inner = known.path(name).path("block");
            if (inner.isMissingNode()) {
                block.set(name, input.getValue());
            } else {
                Stream<JsonNode> items =
                        input.getValue().isArray() ? input.getValue().valueStream() : Stream.of(input.getValue());
                block.putArray(name)
                        .addAll(items.map(item -> block(item, inner)).toList());
            }
        });
        return block;
    }

    /** The bridge makes names camel case, and those of lists plural. */
    private static String nameFor(String property, JsonNode known) {
        String flat = property.toLowerCase(Locale.ROOT);
        return Stream.of(flat, flat.replaceFirst("(s|collection)$", ""), flat.replaceFirst("ies$", "y"))
                .flatMap(wanted -> known.propertyStream()
                        .map(Map.Entry::getKey)
                        .filter(name -> name.replace("_", "").equals(wanted)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the existing provider has no " + property));
    }

    @Override
    public void close() {
        project.close();
    }
}
