package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The type of a parameter, or of one value in a property string. */
@FunctionalInterface
public interface Type {
    Type STRING = value -> Json.of(scalar("string", value));

    Type BOOLEAN = value -> Json.of(
            value.isBoolean()
                    ? value.asBoolean()
                    : matching("boolean", "[01]", value).equals("1"));

    Type INTEGER = value -> Json.of(Long.parseLong(matching("integer", "[+-]?\\d{1,18}", value)));

    /** Proxmox keeps a number as the text that it came in. */
    Type NUMBER = value -> Json.of(matching("number", "[+-]?(\\d+\\.\\d*|\\.\\d+|\\d+)([eE][+-]?\\d+)?", value));

    /** The value as a handler sees it. Throws an {@link ApiError} that says what is wrong with it. */
    JsonNode check(JsonNode value);

    /** A text in a format that the test recognises. */
    static Type format(String name, Predicate<String> test) {
        return format(test, "value does not look like a valid " + name);
    }

    /** The same with a complaint of its own, in which {@code %s} stands for the text. */
    static Type format(Predicate<String> test, String complaint) {
        return STRING.andFormat(test, complaint);
    }

    /** A text that the parser accepts. What the parser throws is the complaint. */
    static Type parsedBy(Consumer<String> parser) {
        return value -> {
            String text = scalar("string", value);
            try {
                parser.accept(text);
            } catch (ApiError e) {
                throw new ApiError(500, "invalid format - " + e.text() + "\n", e.errors());
            }
            return Json.of(text);
        };
    }

    static Type pattern(String regex) {
        return STRING.and(
                Pattern.compile(regex, Pattern.UNICODE_CHARACTER_CLASS).asMatchPredicate(),
                text -> "value does not match the regex pattern");
    }

    static Type oneOf(List<String> values) {
        String choices = String.join(", ", values);
        return STRING.and(
                values::contains,
                text -> "value '" + text + "' does not have a value in the enumeration '" + choices + "'");
    }

    /** A property string, which the handler gets as the text that was sent. */
    static Type properties(Schema schema) {
        return parsedBy(text -> PropertyString.parse(schema, text));
    }

    /** An array of one type. A single value counts as an array of one. */
    record ArrayOf(Type item) implements Type {
        @Override
        public JsonNode check(JsonNode value) {
            return Json.of(items(value).stream().map(item::check));
        }

        static List<JsonNode> items(JsonNode value) {
            return value.isArray() ? value.valueStream().toList() : List.of(value);
        }
    }

    default Type array() {
        return new ArrayOf(this);
    }

    /** A text that lists values of this type. An array is joined into one. */
    default Type list() {
        return value -> {
            String text = value.isArray() ? String.join(",", Json.list(value)) : scalar("string", value);
            Json.split(text).forEach(item -> check(Json.of(item)));
            return Json.of(text);
        };
    }

    default Type andFormat(Predicate<String> test, String complaint) {
        return and(test, text -> "invalid format - " + complaint.replace("%s", text) + "\n");
    }

    default Type and(Predicate<String> test, UnaryOperator<String> complaint) {
        return value -> {
            JsonNode checked = check(value);
            if (!test.test(checked.asText())) {
                throw ApiError.failure(complaint.apply(checked.asText()));
            }
            return checked;
        };
    }

    private static String scalar(String type, JsonNode value) {
        ApiError.failIf(
                value.isContainerNode(),
                "type check ('" + type + "') failed - got " + (value.isArray() ? "ARRAY" : "HASH"));
        return value.asText();
    }

    private static String matching(String type, String regex, JsonNode value) {
        String text = scalar(type, value);
        ApiError.failIf(!text.matches(regex), "type check ('" + type + "') failed - got '" + text + "'");
        return text;
    }
}
