package dev.purlin.kit.schema;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.provider.Spelling;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;

/** Writes a provider's package schema. */
public final class Schema {
    private final Provider.Info info;
    private final ObjectNode root = Json.object();
    private final Properties properties;

    private Schema(Provider.Info info) {
        this.info = info;
        root.put("name", info.name())
                .put("displayName", info.displayName())
                .put("version", info.version())
                .put("description", info.description());
        root.putObject("meta").put("moduleFormat", "(.*)(?:/[^/]*)");

        this.properties = new Properties(root.putObject("types"));
    }

    public static ObjectNode of(Provider<?, ?> provider) {
        var schema = new Schema(provider.info());
        schema.settings(Shape.of(provider.settings()));
        Registry<?> registry = Registry.of(provider);
        registry.resources().forEach(schema::resource);
        registry.functions().forEach(schema::function);
        provider.lineage().ifPresent(lineage -> Languages.describe(schema.root, lineage));
        return schema.root;
    }

    private void settings(Shape shape) {
        ObjectNode variables = root.putObject("config").putObject("variables");
        for (Field field : Properties.listed(shape)) {
            String token = info.name() + ":config/" + field.name() + ":" + field.name();
            variables.set(field.name(), properties.property(field, Properties.Owner.of(token), Properties.View.INPUT));
        }
        ObjectNode provider = describe(root.putObject("provider"), shape);
        var owner = Properties.Owner.of(info.name() + ":index/provider:Provider");
        properties.addAll(provider, "inputProperties", "requiredInputs", shape, owner, Properties.View.INPUT);
        // The engine hands a provider's inputs back as they were sent, which is as strings.
        ObjectNode outputs = provider.putObject("properties");
        Properties.listed(shape).stream()
                .filter(field -> field.type() instanceof Type.Text)
                .forEach(field -> outputs.set(
                        field.name(), provider.path("inputProperties").path(field.name())));
    }

    private void resource(Registry.ResourceEntry<?, ?> entry) {
        Shape shape = Shape.of(entry.record());
        for (Spelling spelling : published(entry.spellings())) {
            ObjectNode resource = describe(root.withObjectProperty("resources").putObject(spelling.token()), shape);
            var owner = Properties.Owner.of(spelling.token());
            properties.addAll(resource, "inputProperties", "requiredInputs", shape, owner, Properties.View.INPUT);
            properties.addAll(resource, "properties", "required", shape, owner, Properties.View.OUTPUT);
            ObjectNode lookup = resource.putObject("stateInputs").put("type", "object");
            lookup.set("properties", resource.path("properties"));
            entry.spellings().stream()
                    .filter(other -> !other.equals(spelling))
                    .forEach(other ->
                            resource.withArrayProperty("aliases").addObject().put("type", other.token()));
        }
    }

    private void function(Registry.FunctionEntry<?, ?, ?> entry) {
        Shape arguments = Shape.of(entry.arguments());
        Shape result = Shape.of(entry.result());
        for (Spelling spelling : published(entry.spellings())) {
            ObjectNode function = describe(root.withObjectProperty("functions").putObject(spelling.token()), arguments);
            var owner = Properties.Owner.of(spelling.token());
            ObjectNode outputs = function.putObject("outputs").put("type", "object");
            if (!arguments.fields().isEmpty()) {
                ObjectNode inputs = function.putObject("inputs").put("type", "object");
                properties.addAll(inputs, "properties", "required", arguments, owner, Properties.View.INPUT);
                properties.addAll(outputs, "properties", "required", arguments, owner, Properties.View.OUTPUT);
            }
            var view = entry.filled() ? Properties.View.FILLED : Properties.View.RESULT;
            properties.addAll(outputs, "properties", "required", result, owner, view);
        }
    }

    private static List<Spelling> published(List<Spelling> spellings) {
        return spellings.stream().filter(Spelling::published).toList();
    }

    private static ObjectNode describe(ObjectNode node, Shape shape) {
        Optional<Doc> doc = Optional.ofNullable(shape.record().getAnnotation(Doc.class));
        String imports = Optional.ofNullable(shape.record().getAnnotation(ImportId.class))
                .map(ids -> "\n\nImport it by `" + String.join("` or `", ids.value()) + "`.")
                .orElse("");
        doc.ifPresent(text -> node.put("description", text.value() + imports));
        Optional.ofNullable(shape.record().getAnnotation(Obsolete.class))
                .ifPresent(obsolete -> node.put("deprecationMessage", obsolete.value()));
        return node;
    }
}
