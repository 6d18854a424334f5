package dev.purlin.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Checks values against Proxmox's dialect of JSON Schema. Proxmox does not check its replies and sends each scalar in
 * whatever type Perl holds it, so a number may come as a text, and a reply may have keys that are not described.
 */
final class ProxmoxContractValues {
    private static final Map<String, String> SCALARS = Map.of(
            "integer", "[+-]?\\d+",
            "number", "[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?",
            "boolean", "[01]",
            "string", "(?s).*");

    private final boolean request;
    private final List<String> faults = new ArrayList<>();

    ProxmoxContractValues(boolean request) {
        this.request = request;
    }

    List<String> faults() {
        return faults;
    }

    void value(String where, JsonNode schema, JsonNode value) {
        String type = schema.path("type").asText(schema.has("properties") ? "object" : "any");
        if (schema.has("oneOf")) {
            expect(
                    schema.get("oneOf").valueStream().anyMatch(choice -> fits(choice, value)),
                    where,
                    "fits none of its forms");
        } else if (value.isNull() || value.isMissingNode()) {
            expect(type.matches("null|any") || isOptional(schema), where, "is missing");
        } else if (type.equals("null")) {
            expect(false, where, "should be null");
        } else if (type.equals("array")) {
            expect(value.isArray() || request, where, "should be an array");
            (value.isArray() ? value.valueStream() : Stream.of(value))
                    .forEach(item -> value(where + "[]", schema.path("items"), item));
        } else if (type.equals("object")) {
            expect(value.isObject(), where, "should be an object");
            object(where + ".", schema, value);
        } else if (value.isArray() && request && schema.path("format").asText().endsWith("-list")) {
            value.forEach(item -> value(where, schema, item));
        } else if (SCALARS.containsKey(type)) {
            String text = value.isBoolean() ? String.valueOf(value.asInt()) : value.asText();
            // Perl's false is the empty text.
            boolean perlFalse = !request && type.equals("boolean") && text.isEmpty();
            if (expect(
                    value.isValueNode() && (perlFalse || text.matches(SCALARS.get(type))),
                    where,
                    "should be of type " + type)) {
                scalar(where, schema, text);
            }
        }
    }

    void object(String prefix, JsonNode schema, JsonNode object) {
        JsonNode described = schema.path("properties");
        JsonNode others = schema.path("additionalProperties");
        described.forEachEntry((name, property) -> {
            boolean required =
                    !isOptional(property) && !property.has("alias") && !property.has("oneOf") && !name.endsWith("[n]");
            expect(!required || !appliesTo(property, object) || object.hasNonNull(name), prefix + name, "is missing");
        });
        object.forEachEntry((name, value) -> {
            JsonNode property =
                    described.has(name) ? described.get(name) : described.path(name.replaceFirst("\\d+$", "[n]"));
            if (!property.isMissingNode()) {
                value(prefix + name, property, value);
                String needed = property.path("requires").asText(name);
                expect(!request || object.has(needed), prefix + name, "requires " + needed);
                expect(!request || appliesTo(property, object), prefix + name, "is not for this type");
            } else if (others.isObject()) {
                value(prefix + name, others, value);
            } else {
                expect(others.asInt(1) == 1, prefix + name, "is not described");
            }
        });
    }

    private void scalar(String where, JsonNode schema, String text) {
        if (schema.has("enum")) {
            expect(
                    schema.get("enum")
                            .valueStream()
                            .anyMatch(choice -> choice.asText().equals(text)),
                    where,
                    "should be one of " + schema.get("enum"));
        }
        if (schema.has("pattern")) {
            // Perl prints a compiled pattern as (?^flags:...), and lets a count leave out its lower bound.
            String pattern = schema.get("pattern")
                    .asText()
                    .replace("(?^:", "(?-i:")
                    .replace("(?^", "(?")
                    .replace("{,", "{0,")
                    .replace("\\0", "\\x00");
            expect(text.matches(pattern), where, "should match " + pattern);
        }
        expect(text.length() >= schema.path("minLength").asInt(0), where, "is too short");
        expect(text.length() <= schema.path("maxLength").asInt(Integer.MAX_VALUE), where, "is too long");
        if (schema.path("type").asText().matches("integer|number")) {
            double number = Double.parseDouble(text);
            expect(number >= schema.path("minimum").asDouble(number), where, "is below its minimum");
            expect(number <= schema.path("maximum").asDouble(number), where, "is above its maximum");
        }
        if (schema.path("format").isObject()) {
            propertyString(where + ".", schema.get("format"), text);
        }
    }

    private void propertyString(String prefix, JsonNode format, String text) {
        ObjectNode values = new ObjectMapper().createObjectNode();
        String defaultKey = format.propertyStream()
                .filter(key -> key.getValue().has("default_key"))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("(a value without a key)");
        Stream.of(text.split(",")).filter(part -> !part.isBlank()).forEach(part -> {
            String[] pair = part.contains("=") ? part.split("=", 2) : new String[] {defaultKey, part};
            JsonNode written = format.path(pair[0]);
            if (written.has("keyAlias")) {
                values.put(written.get("keyAlias").asText(), pair[0]);
            }
            String key = written.path("alias").asText(pair[0]);
            expect(!values.has(key), prefix + key, "is repeated");
            expect(!pair[1].isEmpty(), prefix + key, "is empty");
            boolean flag = format.path(key).path("type").asText().equals("boolean");
            values.put(key, flag ? pair[1].replaceFirst("(?i)^(on|off|yes|no|true|false)$", "1") : pair[1]);
        });
        object(prefix, values.objectNode().put("additionalProperties", 0).set("properties", format), values);
    }

    private boolean fits(JsonNode schema, JsonNode value) {
        var trial = new ProxmoxContractValues(request);
        trial.value("", schema, value);
        return trial.faults.isEmpty();
    }

    private static boolean appliesTo(JsonNode property, JsonNode object) {
        JsonNode type = object.path(property.path("type-property").asText());
        return type.isMissingNode()
                || !property.has("instance-types")
                || property.get("instance-types").valueStream().anyMatch(type::equals);
    }

    private static boolean isOptional(JsonNode schema) {
        return schema.path("optional").asInt() == 1;
    }

    private boolean expect(boolean condition, String where, String fault) {
        if (!condition) {
            faults.add(where + " " + fault);
        }
        return condition;
    }
}
