package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.Listed;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The file that {@code pulumi import --file} reads. */
final class ImportFile {
    private static final int LONGEST_NAME = 60;

    private ImportFile() {}

    /** Names become variables in the generated program, so each ends in its kind, which also keeps it off keywords. */
    static JsonNode of(List<Survey.Kind> kinds) {
        ObjectNode file = Json.object();
        ArrayNode resources = file.putArray("resources");
        var taken = new HashSet<String>();
        for (Survey.Kind kind : kinds) {
            String suffix =
                    words(Survey.kindOf(kind.token()).replace("Legacy", "").replaceAll("(?<=[a-z])(?=[A-Z])", "-"));
            for (Listed object : kind.objects()) {
                String own = words(object.name());
                String base = own.matches("[a-z].*") ? own + "-" + suffix : words(suffix + "-" + own);
                String name = base;
                // Generators drop or change separators, so names must differ in more than those.
                for (int n = 2; !taken.add(name.replace("-", "")); n++) {
                    name = base + "-" + n;
                }
                resources
                        .addObject()
                        .put("type", kind.token())
                        .put("name", name)
                        .put("id", object.importId());
            }
        }
        return file;
    }

    /**
     * Pulumi writes text of several lines between triple quotes in Python, and escapes nothing in it. Returns the properties
     * that then do not parse, or mean something else.
     */
    static List<String> brokenInPython(Value inputs) {
        return inputs.fields().entrySet().stream()
                .filter(input -> breaksPython(input.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean breaksPython(Value value) {
        if (value instanceof Value.Str text) {
            return text.value().contains("\n")
                    && (text.value().endsWith("\"")
                            || text.value().contains("\"\"\"")
                            || text.value().contains("\\"));
        }
        return Stream.concat(value.items().stream(), value.fields().values().stream())
                .anyMatch(ImportFile::breaksPython);
    }

    private static String words(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-");
        return plain.substring(0, Math.min(plain.length(), LONGEST_NAME)).replaceAll("^-|-$", "");
    }
}
