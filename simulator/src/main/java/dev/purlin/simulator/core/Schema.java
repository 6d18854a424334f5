package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * The keys that a call or a property string takes, written as fields with white space between them.
 *
 * <pre>
 * comment                       an optional string
 * path!^                        marks: ! required, * default key of a property string, ^ fixed once created
 * on:bool  n:int(1..8)  x:num   a range bounds a number, or the length of a text; either end may be left out
 * mode:a|b|c  kind:only|        one of some values
 * name:~[a-z]+~(..20)           a pattern
 * node:pve-node  ips:ip-list    a name from {@link Formats}, or a list of them in one text
 * ranges:[string]               an array
 * net[32]:{model!*:a|b tag:int} the keys net0 to net31, each a property string
 * volume=file  a=macaddr@model  aliases; the second also sets model to a
 * append:bool&gt;groups            only together with groups
 * </pre>
 */
public record Schema(Map<String, Field> fields) {
    private static final String REQUIRED_BY = "missing property required by '";
    private static final Map<String, Schema> PARSED = new ConcurrentHashMap<>();

    public static Schema of(String fields) {
        return PARSED.computeIfAbsent(fields, text -> of(text, Map.of()));
    }

    /** With further named types. Keep the result in a constant, so that starting a simulator stays cheap. */
    public static Schema of(String fields, Map<String, Type> named) {
        return new SchemaReader(fields, named).schema();
    }

    /** The fields of both; where they share a name, the other's. */
    public Schema and(Schema other) {
        var all = new LinkedHashMap<>(fields);
        all.putAll(other.fields);
        return new Schema(all);
    }

    public Schema and(String more) {
        return and(of(more));
    }

    /** The same fields, with none of them required. */
    public Schema optional() {
        var all = new LinkedHashMap<>(fields);
        all.replaceAll((name, field) -> field.optional());
        return new Schema(all);
    }

    public Schema without(BiPredicate<String, Field> unwanted) {
        var all = new LinkedHashMap<>(fields);
        all.entrySet().removeIf(entry -> unwanted.test(entry.getKey(), entry.getValue()));
        return new Schema(all);
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    /** The values with integers as numbers and booleans as 0 or 1, or a 400 that names each fault. */
    public ObjectNode check(JsonNode values) {
        var errors = new TreeMap<String, String>();
        ObjectNode checked = Json.object();
        fields.forEach((name, field) -> {
            if (field.required() && !values.hasNonNull(name)) {
                errors.put(name, "property is missing and it is not optional");
            }
        });
        for (String name : Json.keys(values)) {
            Field field = fields.get(name);
            if (field == null) {
                errors.put(
                        name, "property is not defined in schema and the schema does not allow additional properties");
            } else if (!field.requires().isEmpty() && !values.hasNonNull(field.requires())) {
                errors.put(field.requires(), REQUIRED_BY + name + "'");
            } else if (values.hasNonNull(name)) {
                check(field.type(), values.get(name), name, errors).ifPresent(value -> checked.set(name, value));
            }
        }
        if (!errors.isEmpty()) {
            throw ApiError.parameters(errors);
        }
        return checked;
    }

    /** Adds the value's faults to the errors. Those of an array are named by their place, as in {@code map[0]}. */
    private static Optional<JsonNode> check(Type type, JsonNode value, String name, Map<String, String> errors) {
        if (type instanceof Type.ArrayOf array) {
            List<JsonNode> items = Type.ArrayOf.items(value);
            return Optional.of(Json.of(IntStream.range(0, items.size())
                    .boxed()
                    .flatMap(i -> check(array.item(), items.get(i), name + "[" + i + "]", errors).stream())));
        }
        try {
            return Optional.of(type.check(value));
        } catch (ApiError e) {
            var text = new StringBuilder(e.text());
            // The faults inside a property string are named after its parameter, as in net0.tag.
            e.errors()
                    .forEach((key, fault) -> text.append(
                            name + "." + key + ": " + fault.replace(REQUIRED_BY, REQUIRED_BY + name + ".") + "\n"));
            errors.put(name, text.toString());
            return Optional.empty();
        }
    }
}
