package dev.purlin.consul.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the fields of an entry's body that Consul does not know, by {@code entry-fields.txt}. */
final class EntryFields {
    private static final Supplier<EntryFields> TABLE = Suppliers.memoize(EntryFields::new);

    private final List<String> kinds;

    /** For each kind and block, its fields and what they hold. */
    private final Map<String, Map<String, String>> blocks = new HashMap<>();

    private EntryFields() {
        List<String> lines;
        try {
            lines = Resources.readLines(Resources.getResource("dev/purlin/consul/entry-fields.txt"), UTF_8).stream()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        kinds = lines.stream()
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.replaceFirst(" .*", ""))
                .toList();
        lines.stream()
                .filter(line -> !line.isEmpty())
                .map(Splitter.on(' ')::splitToList)
                .forEach(words -> blocks.put(
                        words.get(0),
                        words.stream()
                                .skip(1)
                                .collect(Collectors.toMap(
                                        field -> field.replaceFirst(":.*", ""),
                                        field -> field.replaceFirst("[^:]*:?", "")))));
    }

    /** A newer Consul may know them, so they are only warned of. */
    static void check(String kind, ObjectNode body, Problems problems) {
        EntryFields table = TABLE.get();
        if (!table.kinds.contains(kind)) {
            problems.warn("kind", "is no kind that Purlin knows, and is passed on" + hint(kind, table.kinds));
            return;
        }
        ObjectNode own = EntryJson.declarable(body);
        own.properties().removeIf(field -> EntryJson.fold(field.getKey()).equals("meta"));
        table.unknown(kind, own, "").distinct().forEach(finding -> problems.warn("configJson", finding, "kind"));
    }

    private Stream<String> unknown(String block, JsonNode value, String path) {
        if (value.isArray() || block.startsWith("*")) {
            return value.valueStream()
                    .flatMap(item -> unknown(value.isArray() ? block : block.substring(1), item, path));
        }
        Map<String, String> fields = blocks.getOrDefault(block, Map.of());
        return value.propertyStream()
                .filter(field -> !block.isEmpty())
                .flatMap(field -> fields.keySet().stream()
                        .filter(name -> EntryJson.fold(name).equals(EntryJson.fold(field.getKey())))
                        .findFirst()
                        .map(name ->
                                unknown(fields.getOrDefault(name, ""), field.getValue(), path + field.getKey() + "."))
                        .orElseGet(() -> Stream.of("has the field " + Words.quote(path + field.getKey())
                                + ", which Purlin does not know and passes on"
                                + hint(field.getKey().replace("_", ""), fields.keySet()))));
    }

    private static String hint(String typed, Collection<String> known) {
        return Words.nearest(typed, known)
                .map(near -> "; did you mean " + near + "?")
                .orElse("");
    }
}
