package dev.purlin.consul.client;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.plan.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Records as Consul's JSON, and back. Only what is set is sent, since older servers refuse even empty newer fields. */
public final class Codec {
    private Codec() {}

    public static ObjectNode encode(Record record) {
        return encodeOnto(Json.object(), record);
    }

    /**
     * The server's own object with the record's properties set or removed, so that fields unknown to us survive,
     * except inside an array's element that changes.
     */
    public static ObjectNode encodeOnto(JsonNode live, Record record) {
        return encode(Shape.of(record.getClass()), Records.toValue(record), live.deepCopy(), "");
    }

    public static <R extends Record> R decode(JsonNode json, Class<R> type) {
        return Records.bind(type, decode(Shape.of(type).type(), json, ""));
    }

    private static ObjectNode encode(Shape shape, Value value, ObjectNode json, String except) {
        for (Field field : shape.fields()) {
            List<String> path = path(field);
            if (path.isEmpty() || !field.isInput() || field.name().equals(except)) {
                continue;
            }
            Value own = value.get(field.name());
            String name = path.get(path.size() - 1);
            // An empty value is sent only where leaving it out would mean something else.
            if (own.isNull() || (isEmpty(field, own) && Meaning.isUnset(field, own) && !isNumberOrFlag(field))) {
                JsonNode parent = json;
                for (String step : path.subList(0, path.size() - 1)) {
                    parent = parent.path(step);
                }
                if (parent instanceof ObjectNode object) {
                    object.remove(name);
                }
            } else {
                ObjectNode parent = json;
                for (String step : path.subList(0, path.size() - 1)) {
                    parent = parent.withObjectProperty(step);
                }
                parent.set(name, encode(field.type(), own, parent.path(name), keyedBy(field)));
            }
        }
        return json;
    }

    private static boolean isEmpty(Field field, Value value) {
        return Meaning.same(field.type(), value, field.type().zero());
    }

    private static boolean isNumberOrFlag(Field field) {
        return field.type() instanceof Type.Scalar && field.role() == Field.Role.REQUIRED;
    }

    private static JsonNode encode(Type type, Value value, JsonNode live, String keyedBy) {
        if (type instanceof Type.Block block) {
            return encode(block.shape(), value, live instanceof ObjectNode object ? object : Json.object(), keyedBy);
        }
        if (!(type instanceof Type.Many many)) {
            return Json.of(value);
        }
        if (many.order() == Type.Order.SINGLE) {
            return encode(many.element(), value.get(0), live, "");
        }
        if (keyedBy.isEmpty()) {
            return Json.array()
                    .addAll(value.items().stream()
                            .map(item -> unchanged(many.element(), item, live)
                                    .orElseGet(() -> encode(many.element(), item, Json.object(), "")))
                            .toList());
        }
        ObjectNode keyed = Json.object();
        for (Value item : value.items()) {
            String key = item.get(keyedBy).text();
            keyed.set(key, encode(many.element(), item, live.path(key), keyedBy));
        }
        return keyed;
    }

    /** The server's own form of a block in an array, if it says the same. */
    private static Optional<JsonNode> unchanged(Type type, Value item, JsonNode live) {
        return live.valueStream()
                .filter(own -> type instanceof Type.Block && Meaning.same(type, item, decode(type, own, "")))
                .findFirst();
    }

    private static Value decode(Type type, JsonNode json, String keyedBy) {
        if (json.isMissingNode() || json.isNull()) {
            return NULL;
        }
        if (type instanceof Type.Block block) {
            return block.shape().build(field -> {
                JsonNode own = json;
                for (String step : path(field)) {
                    own = own.path(step);
                }
                Value value = path(field).isEmpty() ? NULL : decode(field.type(), own, keyedBy(field));
                // Consul writes unset fields as empty ones.
                return !value.isNull() && field.isInput() && isEmpty(field, value) && Meaning.isUnset(field, value)
                        ? NULL
                        : value;
            });
        }
        if (json.isNumber() && type instanceof Type.Text text && text.format().orElse(null) instanceof GoDuration) {
            // Some durations come back as nanoseconds.
            return new Value.Str(GoDuration.print(Duration.ofNanos(json.asLong())));
        }
        if (type instanceof Type.Dict dict && dict.element() instanceof Type.Text) {
            return Json.toValue(json)
                    .map(entry -> entry instanceof Value.Obj || entry instanceof Value.Arr
                            ? new Value.Str(Json.text(Json.of(entry)))
                            : entry);
        }
        if (!(type instanceof Type.Many many)) {
            return Json.toValue(json);
        }
        if (many.order() == Type.Order.SINGLE) {
            return new Value.Arr(List.of(decode(many.element(), json, "")));
        }
        Stream<Value> items = keyedBy.isEmpty()
                ? json.valueStream().map(item -> decode(many.element(), item, ""))
                : json.propertyStream()
                        .map(entry -> decode(many.element(), entry.getValue(), "")
                                .with(keyedBy, new Value.Str(entry.getKey())));
        return new Value.Arr(items.toList());
    }

    /** Where the property lies in its object; nowhere if the codec leaves it alone. */
    private static List<String> path(Field field) {
        String name = field.find(Wire.class).map(Wire::value).orElse("");
        return name.equals(Wire.BY_HAND) || (name.isEmpty() && field.isKept()) ? List.of() : names(field);
    }

    /** The steps to the property's field, which for one that is written by hand are a guess. */
    static List<String> names(Field field) {
        String name = field.find(Wire.class).map(Wire::value).orElse("");
        return name.isEmpty() || name.equals(Wire.BY_HAND)
                ? List.of(Character.toUpperCase(field.name().charAt(0))
                        + field.name().substring(1))
                : List.of(name.split("\\.", -1));
    }

    private static String keyedBy(Field field) {
        return field.find(Wire.class).map(Wire::keyedBy).orElse("");
    }
}
