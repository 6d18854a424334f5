package dev.purlin.simulator.core;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the notation that {@link Schema} describes. */
final class SchemaReader {
    private static final Pattern SPACE = Pattern.compile("\\s*");
    private static final Pattern KEY =
            Pattern.compile("([\\w.-]+)(?:\\[(\\d+)])?([!*^]*)(?:=([\\w-]+)(?:@([\\w-]+))?)?");
    private static final Pattern REGEX = Pattern.compile("~([^~]*)~");
    private static final Pattern WORDS = Pattern.compile("[^\\s(){}\\[\\]>]+");
    private static final Pattern RANGE = Pattern.compile("\\((-?\\d+(?:\\.\\d+)?)?\\.\\.(-?\\d+(?:\\.\\d+)?)?\\)");

    private final String text;
    private final Map<String, Type> named;
    private int position;

    SchemaReader(String text, Map<String, Type> named) {
        this.text = text + "}";
        this.named = named;
    }

    Schema schema() {
        var fields = new LinkedHashMap<String, Field>();
        for (read(SPACE); !skip('}'); read(SPACE)) {
            Matcher key = read(KEY);
            Type type = skip(':') ? bounded(type()) : Type.STRING;
            String requires = skip('>') ? read(WORDS).group() : "";
            var field = new Field(
                    type,
                    key.group(3),
                    requires,
                    Objects.toString(key.group(4), ""),
                    Objects.toString(key.group(5), ""));
            if (key.group(2) == null) {
                fields.put(key.group(1), field);
            } else {
                IntStream.range(0, Integer.parseInt(key.group(2))).forEach(i -> fields.put(key.group(1) + i, field));
            }
        }
        return new Schema(fields);
    }

    private Type type() {
        if (skip('{')) {
            return Type.properties(schema());
        } else if (skip('[')) {
            Type item = bounded(type());
            skip(']');
            return item.array();
        } else if (text.charAt(position) == '~') {
            return Type.pattern(read(REGEX).group(1));
        }
        String word = read(WORDS).group();
        return word.contains("|") ? Type.oneOf(List.of(word.split("\\|"))) : named(word);
    }

    private Type named(String name) {
        Type type = named.getOrDefault(name, Formats.NAMED.get(name));
        if (type != null) {
            return type;
        } else if (name.endsWith("-list")) {
            return named(name.substring(0, name.lastIndexOf('-'))).list();
        }
        throw new IllegalArgumentException("no type is named " + name);
    }

    private Type bounded(Type type) {
        if (text.charAt(position) != '(') {
            return type;
        }
        Matcher range = read(RANGE);
        double least = Double.parseDouble(Objects.toString(range.group(1), "-Infinity"));
        double most = Double.parseDouble(Objects.toString(range.group(2), "Infinity"));
        if (type.equals(Type.INTEGER) || type.equals(Type.NUMBER)) {
            return type.and(
                            value -> Double.parseDouble(value) >= least,
                            value -> "value must have a minimum value of " + range.group(1))
                    .and(
                            value -> Double.parseDouble(value) <= most,
                            value -> "value must have a maximum value of " + range.group(2));
        }
        return type.and(
                        value -> value.codePoints().count() >= least,
                        value -> "value must be at least " + range.group(1) + " characters long")
                .and(
                        value -> value.codePoints().count() <= most,
                        value -> "value may only be " + range.group(2) + " characters long");
    }

    private boolean skip(char expected) {
        boolean found = text.charAt(position) == expected;
        position += found ? 1 : 0;
        return found;
    }

    private Matcher read(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            throw new IllegalArgumentException("cannot read the schema at: " + text.substring(position));
        }
        position = matcher.end();
        return matcher;
    }
}
