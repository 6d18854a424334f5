package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks for the values of a {@link Fill} on the wire, under the names that the test states. */
final class FillWire {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([#\\w]+)}");

    final FillRules<String> exceptions = new FillRules<>();
    final FillRules<UnaryOperator<String>> spellings = new FillRules<>();
    final FillRules<String> unsent = new FillRules<>();

    private final UnaryOperator<String> convention;
    private JsonNode top = Json.object();

    FillWire(UnaryOperator<String> convention) {
        this.convention = convention;
    }

    /** A line for each value that is not where it belongs. */
    List<String> missing(Shape shape, Value declared, JsonNode wire) {
        top = wire;
        return missing(shape.type(), "", declared.plain(), wire);
    }

    /** Of the findings about several candidates, those about the best match. */
    static List<String> closest(Stream<List<String>> findings) {
        return findings.min(Comparator.comparingInt(List::size)).orElseThrow();
    }

    private List<String> missing(Type type, String path, Value value, JsonNode wire) {
        var missing = new ArrayList<String>();
        if (type instanceof Type.Block block) {
            value.fields()
                    .forEach((name, own) -> missing.addAll(
                            property(block.shape().field(name).orElseThrow(), FillRules.join(path, name), own, wire)));
        } else if (type instanceof Type.Dict dict) {
            value.fields()
                    .forEach((key, entry) -> missing.addAll(missing(dict.element(), path, entry, wire.path(key))));
        } else if (type instanceof Type.Many many) {
            List<JsonNode> sent = elements(wire, many);
            if (sent.size() != value.items().size()) {
                return List.of(path + " is " + Json.of(value) + ", but the wire has " + describe(wire));
            }
            for (int i = 0; i < sent.size(); i++) {
                List<JsonNode> places = many.order() == Type.Order.SET ? sent : List.of(sent.get(i));
                missing.addAll(inAny(places, many.element(), path, value.get(i)));
            }
        } else if (!holds(type, path, value, wire)) {
            missing.add(path + " is " + Json.of(value) + ", but the wire has " + describe(wire));
        }
        return missing;
    }

    private List<String> property(Field field, String path, Value value, JsonNode parent) {
        if (unsent.has(path)) {
            return List.of();
        }
        String name = exceptions.find(path).orElseGet(() -> convention.apply(field.name()));
        boolean collection = field.type() instanceof Type.Many || field.type() instanceof Type.Dict;
        if (!collection || !(name.contains("{") || name.contains("*"))) {
            List<JsonNode> places = places(parent, name, UnaryOperator.identity());
            boolean leftOut = places.get(0).isMissingNode() && Meaning.isUnset(field, value);
            return leftOut ? List.of() : inAny(places, field.type(), path, value);
        }
        var missing = new ArrayList<String>();
        var elements = new LinkedHashMap<>(value.fields());
        value.items().forEach(item -> elements.put(Integer.toString(elements.size()), item));
        elements.forEach((key, element) -> {
            List<JsonNode> places = places(
                    parent,
                    name,
                    step -> PLACEHOLDER
                            .matcher(step)
                            .replaceAll(found -> Matcher.quoteReplacement(element.get(found.group(1))
                                    .or(new Value.Str(key))
                                    .text())));
            // A property that names the place is proven by the place being there.
            Value rest = element;
            for (String used : element.fields().keySet()) {
                rest = name.contains("{" + used + "}") && !places.get(0).isMissingNode() ? rest.with(used, NULL) : rest;
            }
            missing.addAll(inAny(places, FillInputs.elementOf(field.type()), path, rest));
        });
        return missing;
    }

    private List<String> inAny(List<JsonNode> places, Type type, String path, Value value) {
        return closest(places.stream().map(place -> missing(type, path, value, place)));
    }

    /** The nodes that a name leads to; one missing node if there are none. */
    private List<JsonNode> places(JsonNode parent, String name, UnaryOperator<String> fillIn) {
        Stream<JsonNode> places = Stream.of(name.startsWith("/") ? top : parent);
        for (String step : name.replaceFirst("^/", "").split("\\.", -1)) {
            String key = fillIn.apply(step);
            if (step.equals("*")) {
                places = places.flatMap(JsonNode::valueStream);
            } else if (!step.isEmpty()) {
                places = places.map(node ->
                        node.isArray() && key.matches("\\d+") ? node.path(Integer.parseInt(key)) : node.path(key));
            }
        }
        List<JsonNode> found = places.filter(node -> !node.isMissingNode()).toList();
        return found.isEmpty() ? List.of(Json.object().path(name)) : found;
    }

    /** An array's elements, the items of a list in one string, or a block that programs write as a list of one. */
    private static List<JsonNode> elements(JsonNode wire, Type.Many type) {
        if (wire.isTextual() && !(type.element() instanceof Type.Block)) {
            return Pattern.compile("[,;\\s]+")
                    .splitAsStream(wire.asText())
                    .map(item -> Json.of(new Value.Str(item)))
                    .toList();
        }
        return wire.isArray() ? wire.valueStream().toList() : List.of(wire);
    }

    private boolean holds(Type type, String path, Value value, JsonNode wire) {
        String sent =
                wire.isContainerNode() ? Json.text(wire) : Json.toValue(wire).text();
        return spellings
                .find(path)
                .map(spelling -> spelling.apply(value.text()).equals(sent))
                .orElseGet(() -> Meaning.same(type, value, new Value.Str(sent))
                        || (value instanceof Value.Bool flag && sent.equals(flag.value() ? "1" : "0")));
    }

    private static String describe(JsonNode wire) {
        return wire.isMissingNode() ? "nothing there" : wire.toString();
    }
}
