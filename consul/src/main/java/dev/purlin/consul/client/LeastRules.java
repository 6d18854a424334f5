package dev.purlin.consul.client;

import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The narrowest rules that give some rights. */
public final class LeastRules {
    private static final Set<String> WHOLE = Set.of("acl", "keyring", "mesh", "operator", "peering");

    private record Target(String kind, boolean prefix, String name) {}

    /** For each block of a namespace or partition, or none: each rule's fields, with whether they allow writing. */
    private final Map<List<String>, Map<Target, Map<String, Boolean>>> rules =
            new TreeMap<>(Comparator.comparing(List::toString));

    /**
     * Adds a right that is needed.
     *
     * @param stem for a name that each deployment makes up anew, what it begins with
     */
    public void add(Right right, Function<String, Optional<String>> stem) {
        String kind = right.kindOnServer();
        boolean intention = kind.equals("intention");
        Optional<String> start = stem.apply(right.name());
        boolean prefix =
                !WHOLE.contains(kind) && (right.prefix() || right.name().isEmpty() || start.isPresent());
        var target = new Target(intention ? "service" : kind, prefix, start.orElse(right.name()));
        Map<String, Boolean> fields = rules.computeIfAbsent(
                        blocks(right, kind), unused -> new TreeMap<>(Comparator.comparing(Target::toString)))
                .computeIfAbsent(target, unused -> new TreeMap<>(Comparator.reverseOrder()));
        fields.merge(intention ? "intentions" : "policy", right.write(), Boolean::logicalOr);
        fields.putIfAbsent("policy", false);
    }

    private static List<String> blocks(Right right, String kind) {
        Scope scope = right.consul().configuredScope();
        return Stream.concat(
                        scope
                                .partition()
                                .filter(name -> !name.equals("default") && !kind.matches("operator|query"))
                                .map(name -> "partition " + quoted(name))
                                .stream(),
                        scope
                                .namespace()
                                .filter(name -> !name.equals("default") && kind.matches("acl|key|service|intention"))
                                .map(name -> "namespace " + quoted(name))
                                .stream())
                .toList();
    }

    /** In HCL. */
    public String text() {
        var text = new StringBuilder();
        rules.forEach((blocks, own) -> {
            blocks.forEach(block -> text.append(block).append(" {\n"));
            own.keySet()
                    .forEach(target -> text.append("  ".repeat(blocks.size()))
                            .append(rule(target, own))
                            .append('\n'));
            text.append("}\n".repeat(blocks.size()));
        });
        return text.toString();
    }

    /** Consul goes by the narrowest rule alone, so that must allow all that a wider one is there for. */
    private static String rule(Target target, Map<Target, Map<String, Boolean>> all) {
        var fields = new TreeMap<String, Boolean>(Comparator.reverseOrder());
        Stream.concat(
                        Stream.of(target),
                        IntStream.rangeClosed(0, target.name().length())
                                .mapToObj(length -> new Target(
                                        target.kind(), true, target.name().substring(0, length))))
                .forEach(covering -> all.getOrDefault(covering, Map.of())
                        .forEach((field, write) -> fields.merge(field, write, Boolean::logicalOr)));
        String body = fields.entrySet().stream()
                .map(field -> field.getKey() + " = " + (field.getValue() ? "\"write\"" : "\"read\""))
                .collect(Collectors.joining(", "));
        return WHOLE.contains(target.kind())
                ? body.replace("policy", target.kind())
                : target.kind() + (target.prefix() ? "_prefix " : " ") + quoted(target.name()) + " { " + body + " }";
    }

    /** HCL has JSON's escapes, and gives ${ a meaning. */
    private static String quoted(String name) {
        return Json.text(Json.of(new Value.Str(name))).replace("${", "\\u0024{");
    }
}
