package dev.purlin.proxmox.firewall;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.Params;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A rule as parameters, without its position. */
record Line(Map<String, String> fields) {
    /** What can change without making it another rule. */
    private static final List<String> DETAILS = List.of("enable", "log", "comment");

    static List<Line> of(List<Rule> rules) {
        return rules.stream().map(Rule::line).toList();
    }

    /** Whether both match the same packets and do the same with them. */
    boolean isSameRule(Line other) {
        return essence().equals(other.essence());
    }

    Line disabled() {
        var copy = new TreeMap<>(fields);
        copy.put("enable", "0");
        return new Line(copy);
    }

    /** The parameters that turn the other line into this one. */
    Params changesFrom(Line other) {
        Params changes = Params.none();
        other.fields.keySet().stream().filter(name -> !fields.containsKey(name)).forEach(changes::unset);
        fields.forEach((name, value) -> {
            if (!value.equals(other.fields.get(name))) {
                changes.set(name, value);
            }
        });
        return changes;
    }

    Params params() {
        return changesFrom(new Line(Map.of()));
    }

    /** The rules that a read of these lines would give. */
    static List<Rule> rules(List<Line> lines) {
        return IntStream.range(0, lines.size())
                .mapToObj(i ->
                        Rule.decode(Json.of(Records.toValue(lines.get(i).fields).with("pos", Records.toValue(i)))))
                .toList();
    }

    /** A short form for messages. */
    @Override
    public String toString() {
        return Stream.of("type", "action", "macro", "proto", "source", "dest", "dport")
                        .map(fields::get)
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(" "))
                + ("1".equals(fields.get("enable")) ? "" : " (disabled)");
    }

    private Map<String, String> essence() {
        var essence = new TreeMap<>(fields);
        DETAILS.forEach(essence::remove);
        return essence;
    }
}
