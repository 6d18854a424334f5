package dev.purlin.consul.kv;

import static dev.purlin.kit.value.Value.Special.NULL;
import static dev.purlin.kit.value.Value.Special.UNKNOWN;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Base64Text;
import dev.purlin.kit.Problems;
import dev.purlin.kit.text.TextFiles;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads a prefix's folder and document into its subkeys, so that a diff is by key. Neither is itself kept in the state. */
final class Subkeys {
    private static final int MOST_KEYS = 200_000;
    private static final int MOST_BYTES = 64 << 20;
    private static final int DEEPEST = 50;

    private final Value inputs;
    private final Problems problems;
    private final Map<String, Value> texts;
    private final Map<String, Value> encoded;
    private long bytes;
    private int steps;

    Subkeys(Value inputs, Problems problems) {
        this.inputs = inputs;
        this.problems = problems;
        this.texts = new LinkedHashMap<>(inputs.get("subkeys").fields());
        this.encoded = new LinkedHashMap<>(inputs.get("subkeysBase64").fields());
    }

    Value expanded() {
        List<String> sources = Stream.of("folder", "document")
                .filter(name -> !inputs.get(name).isNull())
                .toList();
        if (sources.isEmpty()) {
            return inputs;
        }
        Value rest = inputs.with("folder", NULL).with("document", NULL);
        if (Stream.of("folder", "document", "subkeys", "subkeysBase64")
                .anyMatch(name -> inputs.get(name).open().isUnknown())) {
            return rest.with("subkeys", UNKNOWN).with("subkeysBase64", UNKNOWN);
        }
        sources.forEach(this::read);
        boolean secret = Stream.of("folder", "document", "subkeys", "subkeysBase64")
                .anyMatch(name -> inputs.get(name) instanceof Value.Hidden);
        Function<Map<String, Value>, Value> property =
                values -> values.isEmpty() ? NULL : secret ? new Value.Obj(values).hide() : new Value.Obj(values);
        return rest.with("subkeys", property.apply(texts)).with("subkeysBase64", property.apply(encoded));
    }

    private void read(String source) {
        int before = texts.size() + encoded.size();
        try {
            if (!(inputs.get(source).open() instanceof Value.Str given)
                    || given.value().isBlank()) {
                throw new IllegalArgumentException("must be a text that is not empty");
            }
            if (source.equals("folder")) {
                readFolder(Path.of(given.value()));
            } else {
                readDocument(TextFiles.withoutMark(given.value()));
            }
            if (texts.size() + encoded.size() == before) {
                throw new IllegalArgumentException("gives no key; if that is meant, leave it out");
            }
        } catch (IllegalArgumentException e) {
            problems.add(source, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            problems.add(source, "cannot be read (" + e.getClass().getSimpleName() + ": " + e.getMessage() + ")");
        }
    }

    /** Names that start with a dot are other tools' own. */
    private void readFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException("names " + folder.toAbsolutePath()
                    + ", which is no folder; a relative path starts at the project's");
        }
        walk(folder, "", 0);
    }

    private void walk(Path path, String name, int depth) throws IOException {
        descend(depth);
        if (Files.isDirectory(path)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path, "[!.]*")) {
                for (Path child : children) {
                    walk(child, below(name, child.getFileName().toString()), depth + 1);
                }
            }
        } else if (Files.isRegularFile(path)) {
            count(Files.size(path));
            put(name, Content.ofBytes(Files.readAllBytes(path)));
        } else {
            throw new IllegalArgumentException("holds " + name + ", which is neither a file nor a folder; remove it");
        }
    }

    /** YAML's scalars stay as they are written, so that {@code no} and {@code 1.10} keep their text. */
    private void readDocument(String document) {
        count(document.length());
        if (document.matches("(?s)\\s*\\{\\s*\".*")) {
            flatten(Json.parse(document), "", 0);
            return;
        }
        var options = new LoaderOptions();
        options.setCodePointLimit(MOST_BYTES);
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(MOST_KEYS);
        try {
            if (!(new Yaml(options).compose(new StringReader(document)) instanceof MappingNode root)) {
                throw new IllegalArgumentException("must be a JSON object or a YAML mapping");
            }
            flatten(root, "", 0);
        } catch (YAMLException e) {
            // Its own message quotes the text, which may be secret.
            throw new IllegalArgumentException(
                    "is not one valid YAML document"
                            + (e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                                    ? ": the fault is at line "
                                            + (marked.getProblemMark().getLine() + 1)
                                    : ""),
                    e);
        }
    }

    private void flatten(JsonNode node, String name, int depth) {
        descend(depth);
        node.properties().forEach(field -> flatten(field.getValue(), below(name, field.getKey()), depth + 1));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            flatten(node.get(i), below(name, Integer.toString(i)), depth + 1);
        }
        if (node.isValueNode()) {
            put(name, Content.ofText(node.asText("")));
        }
    }

    private void flatten(Node node, String name, int depth) {
        descend(depth);
        if (node instanceof ScalarNode scalar) {
            count(scalar.getValue().length());
            put(
                    name,
                    node.getTag().equals(Tag.BINARY)
                            ? Content.ofBytes(Base64Text.bytes(scalar.getValue()))
                            : Content.ofText(node.getTag().equals(Tag.NULL) ? "" : scalar.getValue()));
        } else if (node instanceof SequenceNode list) {
            for (int i = 0; i < list.getValue().size(); i++) {
                flatten(list.getValue().get(i), below(name, Integer.toString(i)), depth + 1);
            }
        } else if (node instanceof MappingNode mapping) {
            for (NodeTuple field : mapping.getValue()) {
                if (!(field.getKeyNode() instanceof ScalarNode key)) {
                    throw new IllegalArgumentException("has a key that is no text at line "
                            + (field.getKeyNode().getStartMark().getLine() + 1));
                }
                flatten(field.getValueNode(), below(name, key.getValue()), depth + 1);
            }
        }
    }

    private static String below(String parent, String name) {
        return parent.isEmpty() ? name : parent + "/" + name;
    }

    private void put(String name, Content content) {
        if (texts.containsKey(name) || encoded.containsKey(name)) {
            throw new IllegalArgumentException("gives " + name + " a second value; keep one of them");
        }
        (content.binary() ? encoded : texts).put(name, new Value.Str(content.value()));
    }

    /** Links and aliases can make a small source endless. */
    private void descend(int depth) {
        if (depth > DEEPEST || ++steps > MOST_KEYS) {
            throw new IllegalArgumentException(
                    "has more than 200,000 parts or 50 levels; split it, and see that it does not lead back to itself");
        }
    }

    private void count(long more) {
        bytes += more;
        if (bytes > MOST_BYTES) {
            throw new IllegalArgumentException("holds more than 64 MiB; split it");
        }
    }
}
