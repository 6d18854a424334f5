package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.format.JsonObject;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.PropertyPath;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The body of a config entry. As for Consul, a field's name may be in any case or have underscores, and an empty or
 * false field is the same as none.
 */
public final class EntryJson implements Format {
    /** The fields that say which entry this is, or that the server maintains. */
    private static final Set<String> ENVELOPE =
            Set.of("kind", "name", "namespace", "partition", "createindex", "modifyindex", "hash");

    private static final String STATUS = "status";

    /** The fields whose keys are the user's own, so that everything inside them counts. */
    private static final Set<String> VERBATIM =
            Set.of("config", "arguments", "meta", "add", "set", "subsets", "failover");

    /** Those of them that hold maps at every depth. */
    private static final Set<String> OPAQUE = Set.of("config", "arguments");

    private static final Pattern PRIVATE_KEY = Pattern.compile("(?i)private[_ ]key-----|\"private_?key\"");

    @Override
    public String canonical(String text) {
        JsonNode folded = folded(declarable(JsonObject.parse(text)));
        return folded.isEmpty() ? "" : Json.text(JsonObject.sorted(folded));
    }

    @Override
    public boolean isDocument() {
        return true;
    }

    @Override
    public boolean holdsSecret(String text) {
        return PRIVATE_KEY.matcher(text).find();
    }

    static ObjectNode withoutEnvelope(JsonNode entry) {
        ObjectNode body = entry.deepCopy();
        body.properties().removeIf(field -> ENVELOPE.contains(fold(field.getKey())));
        return body;
    }

    /** Also without the status that Consul's controllers keep in gateways and routes. */
    static ObjectNode declarable(JsonNode entry) {
        ObjectNode body = withoutEnvelope(entry);
        body.properties().removeIf(field -> fold(field.getKey()).equals(STATUS));
        return body;
    }

    /** The first null in a list or a map. One that stands for a field is the same as none. */
    static Optional<String> nullElement(ObjectNode entry) {
        return nullElement(entry, PropertyPath.ROOT, false, false).map(PropertyPath::toString);
    }

    private static Optional<PropertyPath> nullElement(JsonNode node, PropertyPath path, boolean map, boolean opaque) {
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            Optional<PropertyPath> found =
                    node.get(i).isNull() ? Optional.of(path.at(i)) : nullElement(node.get(i), path.at(i), map, opaque);
            if (found.isPresent()) {
                return found;
            }
        }
        boolean entries = map || opaque;
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            String name = entries ? "" : fold(field.getKey());
            PropertyPath inner = path.at(field.getKey());
            Optional<PropertyPath> found = entries && field.getValue().isNull()
                    ? Optional.of(inner)
                    : nullElement(field.getValue(), inner, VERBATIM.contains(name), opaque || OPAQUE.contains(name));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    static String fold(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private static JsonNode folded(JsonNode node) {
        if (node.isArray()) {
            return Json.array().addAll(node.valueStream().map(EntryJson::folded).toList());
        }
        if (!node.isObject()) {
            return node;
        }
        ObjectNode fields = Json.object();
        node.properties().forEach(field -> {
            String name = fold(field.getKey());
            JsonNode value = VERBATIM.contains(name) ? field.getValue() : folded(field.getValue());
            if (!isEmpty(value)) {
                fields.set(name, value);
            }
        });
        return fields;
    }

    // Zero is not among these, since some limits and percentages tell it from none.
    private static boolean isEmpty(JsonNode value) {
        return value.isContainerNode()
                ? value.isEmpty()
                : value.isNull() || value.asText().isEmpty() || (value.isBoolean() && !value.booleanValue());
    }
}
