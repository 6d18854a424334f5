package dev.purlin.cli;

import com.google.common.collect.Lists;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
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
    // After each of the line ends that YAML knows.
    private static final Pattern LINES = Pattern.compile("(?<=[\\n\\x85\\x{2028}\\x{2029}])|(?<=\\r)(?!\\n)");
    private static final Pattern END = Pattern.compile("\\R\\z");

    private final String mark;
    private final String lineEnd;
    /** Each with its own end; the last may have none. */
    private final List<String> lines;

    PluginsSection(String text) {
        this.mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
        this.lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        this.lines = new ArrayList<>(
                LINES.splitAsStream(text.substring(mark.length())).toList());
    }

    String text() {
        return mark + String.join("", lines);
    }

    /** The project's language, as Pulumi names it. */
    Optional<String> runtime() {
        return document()
                .flatMap(root -> child(root, "runtime"))
                .map(runtime -> scalar(
                        child(runtime.getValueNode(), "name").orElse(runtime).getValueNode()));
    }

    /** The folder that the file names for a provider. */
    Optional<String> pathOf(String name) {
        return entry(name).flatMap(entry -> child(entry, "path")).map(path -> scalar(path.getValueNode()));
    }

    void add(String name, String folder) {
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
            insertUnder(plugins, "providers:");
        }
        NodeTuple providers = opened(() -> providers().orElseThrow(), SequenceNode.class);
        insertUnder(providers, "- {name: " + name + ", path: " + Json.text(Json.of(new Value.Str(folder))) + "}");
    }

    /** Takes out what {@link #add} put in, but leaves headings under which the user has added something since. */
    void remove(String name) {

        entry(name).map(PluginsSection::line).filter(this::isOurs).ifPresent(this::delete);
        providers().ifPresent(this::removeIfEmpty);
        child(root(), "plugins").ifPresent(this::removeIfEmpty);
    }

    private void removeIfEmpty(NodeTuple heading) {
        int line = line(heading.getKeyNode());
        if (isOurs(line) && heading.getValueNode().getTag().equals(Tag.NULL)) {
            delete(line);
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
        if ((block && kind.isInstance(value)) || (isNull && scalar(value).isEmpty())) {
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
        for (int i = line(keys.get(keys.size() - 1).getKeyNode()); i < lines.size(); i++) {
            if (lines.get(i).matches("(?s)(\\.\\.\\.|---)(\\s.*)?")) {
                return i;
            }
        }
        boolean endsInText = !isEnded(lines.size() - 1)
                && lines.stream().anyMatch(line -> line.matches(".*\\s[|>][-+\\d]*\\s*(#.*)?\\R?"));
        return endsInText ? line(keys.get(0).getKeyNode()) : lines.size();
    }

    private void insert(int line, int indent, String text) {
        boolean last = line == lines.size() && !isEnded(line - 1);
        if (last) {
            lines.set(line - 1, lines.get(line - 1) + lineEnd);
        }
        lines.add(line, " ".repeat(indent) + text + ADDED + (last ? "" : lineEnd));
    }

    private void delete(int line) {
        if (!isEnded(line)) {
            lines.set(line - 1, END.matcher(lines.get(line - 1)).replaceFirst(""));
        }
        lines.remove(line);
    }

    private boolean isEnded(int line) {
        return END.matcher(lines.get(line)).find();
    }

    private boolean isOurs(int line) {
        return lines.get(line).stripTrailing().endsWith(ADDED);
    }

    /** What an alias stands for is changed where it is defined, below its anchor. */
    private void insertUnder(NodeTuple heading, String text) {
        Node value = heading.getValueNode();
        if (!(value instanceof CollectionNode<?>)) {
            insert(line(heading.getKeyNode()) + 1, column(heading.getKeyNode()) + 2, text);
        } else if (value.getAnchor() == null) {
            insert(line(heading.getKeyNode()) + 1, column(value), text);
        } else {
            String first = lines.stream()
                    .skip(line(value) + 1L)
                    .filter(line -> !line.strip().matches("(#.*)?"))
                    .findFirst()
                    .orElseThrow();
            insert(line(value) + 1, first.length() - first.stripLeading().length(), text);
        }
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

    /** The top of a file that can be edited by lines. */
    private MappingNode root() {
        if (document().orElse(null) instanceof MappingNode root && root.getFlowStyle() == FlowStyle.BLOCK) {
            return root;
        }
        throw new ProviderException("it must be YAML with one key per line, such as name and runtime");
    }

    private Optional<Node> document() {
        try {
            // Nothing is expanded here, so aliases cost nothing. Pulumi's parser takes a tab wherever it is not
            // indentation.
            var options = new LoaderOptions();
            options.setMaxAliasesForCollections(Integer.MAX_VALUE);
            String text = lines.stream()
                    .map(line ->
                            line.startsWith("\t") && !line.strip().matches("(#.*)?") ? line : line.replace('\t', ' '))
                    .collect(Collectors.joining());
            Iterator<Node> documents =
                    new Yaml(options).composeAll(new StringReader(text)).iterator();
            return documents.hasNext() ? Optional.of(documents.next()) : Optional.empty();
        } catch (YAMLException e) {
            throw new ProviderException(
                    e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                            ? "line " + (marked.getProblemMark().getLine() + 1) + " is not valid YAML: "
                                    + marked.getProblem()
                            : "it is not valid YAML: " + e.getMessage(),
                    e);
        }
    }

    /** A mapping's own key, or else one that it merges in with {@code <<}. */
    private static Optional<NodeTuple> child(Node parent, String key) {
        var seen = new HashSet<Node>();
        var open = new ArrayDeque<>(List.of(parent));
        while (!open.isEmpty()) {
            if (open.pop() instanceof MappingNode mapping && seen.add(mapping)) {
                for (NodeTuple child : mapping.getValue()) {
                    if (scalar(child.getKeyNode()).equals(key)) {
                        return Optional.of(child);
                    }
                    if (child.getKeyNode().getTag().equals(Tag.MERGE)) {
                        Lists.reverse(
                                        child.getValueNode() instanceof SequenceNode several
                                                ? several.getValue()
                                                : List.of(child.getValueNode()))
                                .forEach(open::push);
                    }
                }
            }
        }
        return Optional.empty();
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
