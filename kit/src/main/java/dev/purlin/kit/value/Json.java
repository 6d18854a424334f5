package dev.purlin.kit.value;

import static dev.purlin.kit.value.Value.Special.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.function.Supplier;

/** JSON trees, and their conversion to and from property values. */
public final class Json {
    /** How deep a user's JSON may nest. */
    private static final int DEEPEST = 1_000;

    /** Requests and replies wrap what the user gave. */
    private static final int DEEPEST_WRAPPED = DEEPEST + 100;

    private static final JsonFactory OF_USERS = streams(DEEPEST);
    private static final JsonFactory WRAPPED = streams(DEEPEST_WRAPPED);

    /** A mapper is slow to load, and a run that only compares state needs none. */
    private static final Supplier<ObjectMapper> MAPPER =
            Suppliers.memoize(() -> new ObjectMapper(WRAPPED).enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS));

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Json() {}

    public static ObjectNode object() {
        return NODES.objectNode();
    }

    public static ArrayNode array() {
        return NODES.arrayNode();
    }

    /** Reads one document; blank input is a missing node. A failure gives the position but none of the text. */
    public static JsonNode parse(String text) {
        return parse(text.getBytes(UTF_8), OF_USERS);
    }

    /** The same for a request or a reply. */
    public static JsonNode parse(byte[] bytes) {
        return parse(bytes, WRAPPED);
    }

    private static JsonNode parse(byte[] bytes, JsonFactory streams) {
        try (JsonParser parser = streams.createParser(bytes)) {
            return Objects.requireNonNullElse(MAPPER.get().readTree(parser), NODES.missingNode());
        } catch (StreamConstraintsException e) {
            throw new IllegalArgumentException(
                    String.valueOf(e.getMessage()).contains("nesting")
                            ? "is nested more than 1,000 levels deep; flatten it"
                            : "has a number of more than 1,000 digits",
                    e);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new IllegalArgumentException("is not valid JSON"
                    + (at == null ? "" : ": the fault is at line " + at.getLineNr() + ", column " + at.getColumnNr()));
        } catch (IOException e) {
            throw new IllegalArgumentException("is not valid JSON: it is not UTF-8 text", e);
        }
    }

    private static JsonFactory streams(int deepest) {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(deepest)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(deepest)
                        .build())
                .build();
    }

    private static JsonNode whole(BigInteger number) {
        if (number.bitLength() < Integer.SIZE) {
            return NODES.numberNode(number.intValue());
        }
        return number.bitLength() < Long.SIZE ? NODES.numberNode(number.longValue()) : NODES.numberNode(number);
    }

    public static String text(JsonNode node) {
        return new String(bytes(node), UTF_8);
    }

    public static byte[] bytes(JsonNode node) {
        try {
            return MAPPER.get().writeValueAsBytes(node);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Value toValue(JsonNode node) {
        return switch (node.getNodeType()) {
            case OBJECT -> {
                var fields = new LinkedHashMap<String, Value>();
                node.properties().forEach(field -> fields.put(field.getKey(), toValue(field.getValue())));
                yield new Value.Obj(fields);
            }
            case ARRAY -> new Value.Arr(node.valueStream().map(Json::toValue).toList());
            case STRING -> new Value.Str(node.textValue());
            case NUMBER -> new Value.Num(node.doubleValue());
            case BOOLEAN -> new Value.Bool(node.booleanValue());
            default -> NULL;
        };
    }

    /** The value with its secrets opened; unknowns become null. */
    public static JsonNode of(Value wrapped) {
        Value value = wrapped.open();
        if (value instanceof Value.Obj) {
            ObjectNode object = object();
            value.fields().forEach((key, field) -> object.set(key, of(field)));
            return object;
        }
        if (value instanceof Value.Arr) {
            return array().addAll(value.items().stream().map(Json::of).toList());
        }
        if (value instanceof Value.Num num) {
            return num.value() % 1 == 0 ? whole(new BigInteger(num.text())) : NODES.numberNode(num.value());
        }
        if (value instanceof Value.Bool bool) {
            return NODES.booleanNode(bool.value());
        }
        return value instanceof Value.Str str ? NODES.textNode(str.value()) : NODES.nullNode();
    }
}
