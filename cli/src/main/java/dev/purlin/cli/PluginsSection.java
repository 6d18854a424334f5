package dev.purlin.cli;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Edits {@code plugins.providers} in the text of a project file. The parser only says where things are; whole lines
 * are added and removed, each marked by a comment, so that the rest stays as it was typed.
 */
final class PluginsSection {
    private static final String ADDED = " # added by purlin use";
    private static final String REPLACED = "# before purlin use: ";
    // The parser counts these as lines too, so its positions would not be ours.
    private static final Pattern OTHER_BREAK = Pattern.compile("\\r(?!\\n)|[\\x85\\x{2028}\\x{2029}]");

    private final String mark;
    private final boolean crlf;
    private final List<String> lines;

    PluginsSection(String text) {
        this.mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
        this.crlf = text.contains("\r\n");
        this.lines = new ArrayList<>(List.of(text.substring(mark.length()).split("\n", -1)));
    }

    String text() {
        return mark + String.join("\n", lines);
    }

    /** The folder that the file names for a provider. */
    Optional<String> pathOf(String name) {
        return entry(name).flatMap(entry -> child(entry, "path")).map(path -> scalar(path.getValueNode()));
    }

    void add(String name, Path folder) {
        remove(name);
        entry(name).ifPresent(own -> {
            throw new ProviderException(
                    "line " + (line(own) + 1) + " already names a plugin for " + name + "; remove that entry first");
        });
        if (child(root(), "plugins").isEmpty()) {
            insert(placeForSection(), column(root()), "plugins:");
        }
        NodeTuple plugins = opened(() -> child(root(), "plugins").orElseThrow(), MappingNode.class);
        if (providers().isEmpty()) {
            insert(line(plugins.getKeyNode()) + 1, indentInside(plugins), "providers:");
        }
        NodeTuple providers = opened(() -> providers().orElseThrow(), SequenceNode.class);
        String entry = "- {name: " + name + ", path: " + Json.text(Json.of(new Value.Str(folder.toString()))) + "}";
        insert(line(providers.getKeyNode()) + 1, indentInside(providers), entry);
    }

    /** Takes out what {@link #add} put in, but leaves headings under which the user has added something since. */
    void remove(String name) {
        if (OTHER_BREAK.matcher(text()).find()) {
            throw new ProviderException("it has line ends other than LF and CRLF; save it with one of those");
        }
        entry(name).map(PluginsSection::line).filter(this::isOurs).ifPresent(line -> lines.remove((int) line));
        providers().ifPresent(this::removeIfEmpty);
        child(root(), "plugins").ifPresent(this::removeIfEmpty);
    }

    private void removeIfEmpty(NodeTuple heading) {
        int line = line(heading.getKeyNode());
        if (isOurs(line) && heading.getValueNode().getTag().equals(Tag.NULL)) {
            lines.remove(line);
            if (line > 0 && lines.get(line - 1).startsWith(REPLACED)) {
                lines.set(line - 1, lines.get(line - 1).substring(REPLACED.length()));
            }
        }
    }

    /** The heading in a form that lines can go under: {@code providers: []} gives way to {@code providers:}. */
    private NodeTuple opened(Supplier<NodeTuple> find, Class<? extends Node> kind) {
        NodeTuple heading = find.get();
        Node value = heading.getValueNode();
        int line = line(heading.getKeyNode());
        boolean block = value instanceof CollectionNode<?> collection && collection.getFlowStyle() == FlowStyle.BLOCK;
        boolean isNull = value.getTag().equals(Tag.NULL);
        if ((block && kind.isInstance(value) && value.getAnchor() == null)
                || (isNull && scalar(value).isEmpty())) {
            return heading;
        }
        boolean empty = isNull
                || (value instanceof CollectionNode<?> collection
                        && collection.getValue().isEmpty());
        if (!empty || value.getEndMark().getLine() != line) {
            throw new ProviderException("line " + (line + 1) + " has " + scalar(heading.getKeyNode())
                    + " in a form that cannot take another line; write it with one entry per line");
        }
        lines.set(line, REPLACED + lines.get(line));
        insert(line + 1, column(heading.getKeyNode()), scalar(heading.getKeyNode()) + ":");
        return find.get();
    }

    /** After the last key, unless that would add a line break to a block of text that ends the file. */
    private int placeForSection() {
        List<NodeTuple> keys = root().getValue();
        int end = lines.get(lines.size() - 1).isEmpty() ? lines.size() - 1 : lines.size();
        for (int i = line(keys.get(keys.size() - 1).getKeyNode()); i < end; i++) {
            if (lines.get(i).matches("(\\.\\.\\.|---)(\\s.*)?\r?")) {
                return i;
            }
        }
        boolean endsInText =
                end == lines.size() && lines.stream().anyMatch(line -> line.matches(".*\\s[|>][-+\\d]*\\s*(#.*)?\r?"));
        return endsInText ? line(keys.get(0).getKeyNode()) : end;
    }

    private void insert(int line, int indent, String text) {
        lines.add(line, " ".repeat(indent) + text + ADDED + (crlf && line < lines.size() ? "\r" : ""));
    }

    private boolean isOurs(int line) {
        return lines.get(line).stripTrailing().endsWith(ADDED);
    }

    private static int indentInside(NodeTuple heading) {
        return heading.getValueNode() instanceof CollectionNode<?>
                ? column(heading.getValueNode())
                : column(heading.getKeyNode()) + 2;
    }

    private Optional<NodeTuple> providers() {
        return child(root(), "plugins").flatMap(plugins -> child(plugins.getValueNode(), "providers"));
    }

    private Optional<Node> entry(String name) {
        return providers().stream()
                .flatMap(heading ->
                        heading.getValueNode() instanceof SequenceNode list ? list.getValue().stream() : Stream.empty())
                .filter(entry -> child(entry, "name")
                        .filter(own -> scalar(own.getValueNode()).equals(name))
                        .isPresent())
                .findFirst();
    }

    private MappingNode root() {
        try {
            Iterator<Node> documents = new Yaml()
                    .composeAll(new StringReader(String.join("\n", lines)))
                    .iterator();
            if (documents.hasNext()
                    && documents.next() instanceof MappingNode root
                    && root.getFlowStyle() == FlowStyle.BLOCK) {
                return root;
            }
        } catch (YAMLException e) {
            throw new ProviderException(
                    e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                            ? "line " + (marked.getProblemMark().getLine() + 1) + " is not valid YAML: "
                                    + marked.getProblem()
                            : "it is not valid YAML: " + e.getMessage(),
                    e);
        }
        throw new ProviderException("it must be YAML with one key per line, such as name and runtime");
    }

    private static Optional<NodeTuple> child(Node parent, String key) {
        return parent instanceof MappingNode mapping
                ? mapping.getValue().stream()
                        .filter(child -> scalar(child.getKeyNode()).equals(key))
                        .findFirst()
                : Optional.empty();
    }

    private static String scalar(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    private static int line(Node node) {
        return node.getStartMark().getLine();
    }

    private static int column(Node node) {
        return node.getStartMark().getColumn();
    }
}
