package dev.purlin.proxmox.client;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.stream.Stream;

/** Records as Proxmox's parameters, and its replies as records. {@link Param} describes the mapping. */
public final class Codec {
    private Codec() {}

    /** The parameters that create the record. */
    public static Params encode(Record record) {
        return Encoder.strict().add(record).params();
    }

    /** Refuses text that would break out of its property string or list. */
    public static void check(Record record, Problems problems) {
        new Encoder(problems::add, false).add(record);
    }

    /**
     * The parameters that turn one record into the other: what differs is set or unset, and what cannot change in place
     * is left out. Keys of the reply's property strings that the records do not know survive.
     */
    public static Params changes(JsonNode reply, Record live, Record wanted) {
        // What the server holds is not ours to refuse.
        Encoder before = new Encoder((path, text) -> {}, false).add(live);
        Encoder after = Encoder.strict().add(wanted);
        Params old = before.params();
        Params now = after.params();
        Params changes = Params.none();
        after.wires.forEach((name, wire) -> {
            if (wire.field().replaces() || old.values(name).equals(now.values(name))) {
                return;
            }
            PropertyString from = before.strings.getOrDefault(name, PropertyString.empty());
            PropertyString to = after.strings.getOrDefault(name, PropertyString.empty());
            boolean whole = to.isEmpty() && !wire.name().contains(".");
            Object value = whole
                    ? now.values(name)
                    : PropertyString.parse(reply.path(name), to.bareKey()).change(from, to);
            if (value.equals(List.of()) || value.toString().isEmpty()) {
                changes.unset(name, wire.text(Param::absent).orElse(""));
            } else {
                changes.set(name, value);
            }
        });
        after.wires.forEach((name, wire) -> {
            if (wire.is(Param::always)
                    && !changes.isEmpty()
                    && changes.get(name).isEmpty()
                    && now.get(name).isPresent()) {
                changes.set(name, now.values(name));
            }
        });
        return changes;
    }

    /** The changes of an update, after the three-way merge with the live record. Kept passwords go only if they changed. */
    public static <R extends Record> Params changes(JsonNode reply, R live, Update<R> update) {
        Value recorded = update.resumes() ? Value.empty() : Records.toValue(update.recorded());
        Value read = Records.toValue(live);
        Value before = Shape.of(live.getClass()).build(field -> (field.isKept() ? recorded : read).get(field.name()));
        return changes(reply, Records.bind(live.getClass(), before), update.onto(live));
    }

    public static <R extends Record> R decode(JsonNode json, Class<R> type) {
        return Records.bind(type, properties(json, Shape.of(type)));
    }

    /** The properties that a reply gives, for a caller that adds others before binding them. */
    public static Value properties(JsonNode json, Shape shape) {
        Value properties = Value.empty();
        for (Wire wire : Wire.of(shape)) {
            if (!wire.field().isKept()) {
                Value own = wire.flattened()
                        .map(inner -> properties(json, inner))
                        .map(block -> block.fields().isEmpty() ? NULL : block)
                        .orElseGet(() -> property(wire, json));
                properties = properties.with(wire.field().name(), own);
            }
        }
        return properties;
    }

    private static Value property(Wire wire, JsonNode parent) {
        String[] name = wire.replyName().split("\\.", 2);
        JsonNode json = name.length == 1
                ? parent.path(name[0])
                : PropertyString.parse(parent.path(name[0]), "").toJson().path(name[1]);
        if (!json.isContainerNode() && Loose.text(json).isEmpty()) {
            return wire.text(Param::absent)
                    .map(text -> convert(wire, Json.of(new Value.Str(text))))
                    .orElse(NULL);
        }
        return convert(wire, json);
    }

    private static Value convert(Wire wire, JsonNode json) {
        return wire.conversion()
                .map(conversion -> conversion.fromWire(json))
                .orElseGet(() -> value(wire, wire.field().type(), json));
    }

    private static Value value(Wire wire, Type type, JsonNode json) {
        if (type instanceof Type.Block block) {
            return properties(
                    json.isObject()
                            ? json
                            : PropertyString.parse(json, Wire.bareKey(block.shape()))
                                    .toJson(),
                    block.shape());
        }
        if (type instanceof Type.Dict dict) {
            return Json.toValue(PropertyString.parse(json, "").toJson())
                    .map(entry -> value(wire, dict.element(), Json.of(entry)));
        }
        if (type instanceof Type.Many many) {
            // Perl gives a set in another order each time.
            Stream<String> names =
                    many.order() == Type.Order.SET ? Loose.list(json).stream().sorted() : Loose.list(json).stream();
            Stream<JsonNode> items = wire.is(Param::repeated) || many.element() instanceof Type.Block
                    ? Loose.items(json).stream()
                    : names.map(item -> Json.of(new Value.Str(item)));
            return new Value.Arr(
                    items.map(item -> value(wire, many.element(), item)).toList());
        }
        if (type == Type.Scalar.BOOLEAN) {
            return new Value.Bool(Loose.flag(json) != wire.is(Param::inverted));
        }
        if (type instanceof Type.Scalar) {
            return new Value.Num(Loose.number(json));
        }
        return new Value.Str(
                json.isObject()
                        ? PropertyString.parse(json, "").toString()
                        : json.isArray() ? String.join(",", Loose.list(json)) : json.asText());
    }
}
