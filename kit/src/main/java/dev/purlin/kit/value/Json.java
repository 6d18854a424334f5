package dev.purlin.kit.value;

import static dev.purlin.kit.value.Value.Special.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;

/** JSON trees, read and written without an {@code ObjectMapper}, which would add to every launch of a plugin. */
public final class Json {
    /** How deep a user's JSON may nest. */
    private static final int DEEPEST = 1_000;

    /** Requests and replies wrap what the user gave. */
    private static final int DEEPEST_WRAPPED = DEEPEST + 100;

    private static final JsonFactory STREAMS = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST_WRAPPED + 1)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(DEEPEST_WRAPPED)
                    .build())
            .build();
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
        return parse(text.getBytes(UTF_8), DEEPEST);
    }

    /** The same for a request or a reply. */
    public static JsonNode parse(byte[] bytes) {
        return parse(bytes, DEEPEST_WRAPPED);
    }

    private static JsonNode parse(byte[] bytes, int deepest) {
        try (JsonParser parser = STREAMS.createParser(bytes)) {
            try {
                JsonNode node = parser.nextToken() == null ? NODES.missingNode() : read(parser, deepest);
                if (parser.nextToken() != null) {
                    throw new JsonParseException(parser, "more follows");
                }
                return node;
            } catch (JsonProcessingException e) {
                JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
                throw new IllegalArgumentException(
                        "is not valid JSON: the fault is at line " + at.getLineNr() + ", column " + at.getColumnNr());
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("is not valid JSON: it is not UTF-8 text", e);
        }
    }

    private static JsonNode read(JsonParser parser, int deepest) throws IOException {
        if (parser.getParsingContext().getNestingDepth() > deepest) {
            throw new IllegalArgumentException("is nested more than 1,000 levels deep; flatten it");
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = object();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String name = parser.currentName();
                    parser.nextToken();
                    object.set(name, read(parser, deepest));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = array();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser, deepest));
                }
                yield array;
            }
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_NUMBER_INT -> whole(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            default -> NODES.nullNode();
        };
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
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = STREAMS.createGenerator(bytes)) {
            write(node, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(JsonNode node, JsonGenerator out) throws IOException {
        switch (node.getNodeType()) {
            case OBJECT -> {
                out.writeStartObject();
                for (Map.Entry<String, JsonNode> field : node.properties()) {
                    out.writeFieldName(field.getKey());
                    write(field.getValue(), out);
                }
                out.writeEndObject();
            }
            case ARRAY -> {
                out.writeStartArray();
                for (JsonNode item : node) {
                    write(item, out);
                }
                out.writeEndArray();
            }
            case STRING, BINARY -> out.writeString(node.asText());
            case NUMBER -> out.writeNumber(node.asText());
            case BOOLEAN -> out.writeBoolean(node.booleanValue());
            default -> out.writeNull();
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
