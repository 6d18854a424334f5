package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** Texts such as {@code virtio=BC:24:11:00:00:01,bridge=vmbr0}. */
public final class PropertyString {
    private static final String DUPLICATE = "duplicate key in comma-separated list property: ";

    private PropertyString() {}

    /** The checked values under their own keys, with aliases resolved; or a 500. */
    public static ObjectNode parse(Schema schema, String text) {
        try {
            return schema.check(split(schema, text));
        } catch (ApiError e) {
            throw e.errors().isEmpty() ? e : new ApiError(500, "format error", e.errors());
        }
    }

    /** The same as a reply shows them: booleans as numbers, and all else as text. */
    public static ObjectNode shown(Schema schema, String text) {
        ObjectNode values = parse(schema, text);
        split(schema, text).forEachEntry((key, value) -> {
            if (!field(schema, key).type().equals(Type.BOOLEAN)) {
                values.set(key, value);
            }
        });
        return values;
    }

    private static ObjectNode split(Schema schema, String text) {
        ObjectNode values = Json.object();
        for (String part : text.split(",", -1)) {
            int equals = part.indexOf('=');
            if (equals >= 0) {
                ApiError.failIf(
                        equals == 0 || equals == part.length() - 1, "missing key in comma-separated list property");
                put(schema, values, part.substring(0, equals), part.substring(equals + 1));
            } else if (!part.isBlank()) {
                String key = defaultKey(schema)
                        .orElseThrow(
                                () -> ApiError.failure("value without key, but schema does not define a default key"));
                put(schema, values, key, part);
            }
        }
        return values;
    }

    /** The default key first and without its name, then the required keys, then the others, each sorted. */
    public static String print(Schema schema, JsonNode values) {
        ObjectNode rest = values.deepCopy();
        var parts = new ArrayList<String>();
        schema.fields().forEach((name, field) -> {
            if (rest.path(field.keyAlias()).asText().equals(name) && rest.has(field.alias())) {
                rest.remove(field.keyAlias());
                parts.add(name + "=" + rest.remove(field.alias()).asText());
            }
        });
        defaultKey(schema)
                .filter(rest::has)
                .ifPresent(key -> parts.add(0, rest.remove(key).asText()));
        Json.keys(rest).stream()
                .sorted(Comparator.comparing((String key) -> !field(schema, key).required())
                        .thenComparing(key -> key))
                .forEach(key -> parts.add(key + "=" + rest.get(key).asText()));
        return String.join(",", parts);
    }

    private static void put(Schema schema, ObjectNode values, String key, String value) {
        ApiError.failIf(values.has(key), DUPLICATE + key);
        Field field = schema.fields().get(key);
        if (field == null) {
            values.put(key, value);
            return;
        }
        if (field.alias().isEmpty()) {
            values.put(key, field.type().equals(Type.BOOLEAN) ? flag(value) : value);
            return;
        }
        if (!field.keyAlias().isEmpty()) {
            ApiError.failIf(values.has(field.keyAlias()), "key alias '" + field.keyAlias() + "' is already defined");
            values.put(field.keyAlias(), key);
        }
        ApiError.failIf(values.has(field.alias()), "key '" + field.alias() + "' is already defined (via alias)");
        put(schema, values, field.alias(), value);
    }

    private static String flag(String value) {
        return value.replaceFirst("(?i)^(on|yes|true)$", "1").replaceFirst("(?i)^(off|no|false)$", "0");
    }

    private static Field field(Schema schema, String key) {
        return ApiError.found(schema.fields().get(key), "invalid key in comma-separated list property: " + key);
    }

    private static Optional<String> defaultKey(Schema schema) {
        return schema.fields().entrySet().stream()
                .filter(entry -> entry.getValue().defaultKey())
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
