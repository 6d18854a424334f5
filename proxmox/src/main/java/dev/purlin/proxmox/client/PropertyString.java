package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.PropertyPath;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Proxmox's {@code value,key=value,...}. It has no quoting, so no value can hold a comma. */
public final class PropertyString {
    /** Refuses, at check time, text that would break out of its place in a property string. */
    public static final class Part implements Format {
        @Override
        public String canonical(String text) {
            if (text.chars().anyMatch(c -> c == ',' || c == '\n' || c == '\r')) {
                throw new IllegalArgumentException(
                        "must not hold a comma or a line break, since Proxmox has no way to store one here");
            }
            return text;
        }
    }

    private final String bareKey;
    private final Map<String, String> values = new LinkedHashMap<>();

    private PropertyString(String bareKey) {
        this.bareKey = bareKey;
    }

    public static PropertyString empty() {
        return parse("", "");
    }

    /** {@code bareKey} names the value that goes without its key; it may be empty if there is none. */
    public static PropertyString parse(String text, String bareKey) {
        var parsed = new PropertyString(bareKey);
        for (String part : text.split(",", -1)) {
            int equals = part.indexOf('=');
            if (!part.isBlank()) {
                parsed.values.put(equals < 0 ? bareKey : part.substring(0, equals), part.substring(equals + 1));
            }
        }
        return parsed;
    }

    /** Some calls give a property string as text and others as an object. */
    public static PropertyString parse(JsonNode node, String bareKey) {
        PropertyString parsed = parse(node.asText(""), bareKey);
        node.properties()
                .forEach(entry ->
                        parsed.values.put(entry.getKey(), entry.getValue().asText("")));
        return parsed;
    }

    /** The record's properties, named by {@link Param}. */
    public static PropertyString of(Record record) {
        return Encoder.strict().propertyString(Shape.of(record.getClass()), Records.toValue(record), PropertyPath.ROOT);
    }

    /** The record that this text stands for. */
    public static <R extends Record> R read(String text, Class<R> type) {
        return parse(text, Wire.bareKey(Shape.of(type))).as(type);
    }

    public <R extends Record> R as(Class<R> type) {
        return Codec.decode(toJson(), type);
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public Map<String, String> values() {
        return Collections.unmodifiableMap(values);
    }

    /** A flag becomes 0 or 1. An empty {@code Optional} or text removes the key. */
    public PropertyString set(String key, Object value) {
        String text = value instanceof Optional<?> optional
                ? optional.map(Params::text).orElse("")
                : Params.text(value);
        try {
            new Part().canonical(key + text);
        } catch (IllegalArgumentException e) {
            throw new ProviderException(key + " " + e.getMessage(), e);
        }
        values.put(key, text);
        return text.isEmpty() ? remove(key) : this;
    }

    public PropertyString remove(String key) {
        values.remove(key);
        return this;
    }

    /** Applies what differs between two other strings, so that keys unknown to both survive. */
    public PropertyString change(PropertyString before, PropertyString after) {
        before.values.keySet().stream()
                .filter(key -> !after.values.containsKey(key))
                .toList()
                .forEach(this::remove);
        values.putAll(after.values);
        return this;
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    String bareKey() {
        return bareKey;
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object();
        values.forEach(json::put);
        return json;
    }

    @Override
    public String toString() {
        return values.entrySet().stream()
                .sorted(Comparator.comparing(entry -> !entry.getKey().equals(bareKey)))
                .map(entry ->
                        entry.getKey().equals(bareKey) && !entry.getValue().contains("=")
                                ? entry.getValue()
                                : entry.getKey() + "=" + entry.getValue())
                .collect(Collectors.joining(","));
    }
}
