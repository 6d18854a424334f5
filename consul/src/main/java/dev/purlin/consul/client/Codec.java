package dev.purlin.consul.client;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Records as Consul's JSON, and back. Only what is set is sent, since older servers refuse even empty newer fields. */
public final class Codec {
    private final List<String> lost = new ArrayList<>();

    private Codec() {}

    public static ObjectNode encode(Record record) {
        return encodeOnto(Json.object(), record);
    }

    /** The server's own object with the record's properties set or removed, so that fields unknown to us survive. */
    public static ObjectNode encodeOnto(JsonNode live, Record record) {
        return encodeOnto(live, record, lost -> {
            throw new ProviderException("this write would drop " + Words.some(lost) + "; change one element at a time");
        });
    }

    /** The same, where the caller decides about unknown fields that have no certain place in a changed list. */
    public static ObjectNode encodeOnto(JsonNode live, Record record, Consumer<List<String>> losing) {
        var codec = new Codec();
        ObjectNode json = codec.encode(Shape.of(record.getClass()), Records.toValue(record), live.deepCopy(), "");
        if (!codec.lost.isEmpty()) {
            losing.accept(codec.lost);
        }
        return json;
    }

    /** The object with an update's changes; empty if it has them already. */
    public static <R extends Record> Optional<ObjectNode> changed(JsonNode live, R current, Update<R> update) {
        R merged = update.onto(current);
        return encode(merged).equals(encode(current))
                ? Optional.empty()
                : Optional.of(encodeOnto(live, merged, update::overwrites));
    }

    /** Whether a field says anything. Consul writes unset ones as empty, zero or false. */
    public static boolean isUsed(JsonNode value) {
        return value.isContainerNode()
                ? value.valueStream().anyMatch(Codec::isUsed)
                : !Set.of("", "0", "false").contains(value.asText(""));
    }

    public static <R extends Record> R decode(JsonNode json, Class<R> type) {
        return Records.bind(type, decode(Shape.of(type).type(), json, ""));
    }

    private ObjectNode encode(Shape shape, Value value, ObjectNode json, String except) {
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
                if (parent instanceof ObjectNode object && !holdsOnlyUnknown(field, object.path(name))) {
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

    /** Such a block reads as unset, so no program can have removed it. */
    private static boolean holdsOnlyUnknown(Field field, JsonNode live) {
        return live.isObject()
                && keyedBy(field).isEmpty()
                && UnknownFields.in(field.type(), live).findAny().isPresent()
                && Meaning.isUnset(field, decode(field.type(), live, ""));
    }

    private static boolean isEmpty(Field field, Value value) {
        return Meaning.same(field.type(), value, field.type().zero());
    }

    private static boolean isNumberOrFlag(Field field) {
        return field.type() instanceof Type.Scalar && field.role() == Field.Role.REQUIRED;
    }

    private JsonNode encode(Type type, Value value, JsonNode live, String keyedBy) {
        if (type instanceof Type.Block block) {
            return encode(block.shape(), value, live instanceof ObjectNode object ? object : Json.object(), keyedBy);
        }
        if (type instanceof Type.Dict dict && dict.element() instanceof Type.Text) {
            // An entry that stays as it is keeps its type.
            Value before = decode(type, live, "");
            ObjectNode entries = Json.object();
            value.fields()
                    .forEach((key, entry) -> entries.set(
                            key,
                            live.hasNonNull(key) && before.get(key).text().equals(entry.text())
                                    ? live.get(key)
                                    : Json.of(entry)));
            return entries;
        }
        if (!(type instanceof Type.Many many) || !(many.element() instanceof Type.Block)) {
            return Json.of(value);
        }
        if (many.order() == Type.Order.SINGLE) {
            return encode(many.element(), value.get(0), live, "");
        }
        if (keyedBy.isEmpty()) {
            return elements((Type.Block) many.element(), value.items(), live);
        }
        ObjectNode keyed = Json.object();
        for (Value item : value.items()) {
            String key = item.get(keyedBy).text();
            keyed.set(key, encode(many.element(), item, live.path(key), keyedBy));
        }
        return keyed;
    }

    /**
     * Each element is written onto its counterpart: the one that says the same, else the one with its keys, else in a
     * list without keys the only one that changed.
     */
    private JsonNode elements(Type.Block type, List<Value> items, JsonNode live) {
        var left = new ArrayList<Element>();
        live.forEach(json -> left.add(new Element(json, decode(type, json, ""))));
        var written = new TreeMap<Integer, JsonNode>();
        var changed = new ArrayList<Integer>();
        for (int i = 0; i < items.size(); i++) {
            int at = i;
            take(left, own -> Meaning.same(type, items.get(at), own))
                    .ifPresentOrElse(json -> written.put(at, json), () -> changed.add(at));
        }
        Collection<Field> keys = type.shape().keys();
        boolean only = changed.size() == 1 && left.size() == 1;
        boolean fresh = false;
        for (int at : changed) {
            Value item = items.get(at);
            Optional<JsonNode> counterpart = take(
                    left,
                    own -> keys.isEmpty()
                            ? only
                            : keys.stream()
                                    .allMatch(key -> Meaning.same(key, item.get(key.name()), own.get(key.name()))));
            fresh |= counterpart.isEmpty();
            written.put(at, encode(type, item, counterpart.orElseGet(Json::object), ""));
        }
        // What is left was removed, unless one of the new elements is meant to be it.
        if (fresh) {
            left.forEach(own -> UnknownFields.in(type, own.json())
                    .forEach(name -> lost.add(name + " (a field of a list element that this resource lacks)")));
        }
        return Json.array().addAll(written.values());
    }

    private record Element(JsonNode json, Value value) {}

    private static Optional<JsonNode> take(List<Element> elements, Predicate<Value> wanted) {
        Optional<Element> found =
                elements.stream().filter(own -> wanted.test(own.value())).findFirst();
        found.ifPresent(elements::remove);
        return found.map(Element::json);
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
