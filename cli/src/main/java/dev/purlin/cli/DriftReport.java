package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.purlin.cli.Deviation.Sort;
import dev.purlin.cli.Deviation.Subject;
import dev.purlin.kit.value.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The deviations as JSON, as Markdown and for a terminal. */
record DriftReport(List<Deviation> found) {
    private static final int LONGEST_VALUE = 70;

    ObjectNode json() {
        ObjectNode report = Json.object();
        Stream.of(Sort.values()).forEach(sort -> report.putArray(sort.toString()));
        var properties = new HashMap<Subject, ArrayNode>();
        for (Deviation one : found) {

            switch (one.sort()) {
                case CHANGED ->
                    properties
                            .computeIfAbsent(
                                    one.subject(), unused -> entry(report, one).putArray("properties"))
                            .addObject()
                            .put("path", one.property())
                            .<ObjectNode>set("recorded", one.recorded())
                            .set("live", one.live());
                case MISSING -> entry(report, one);
                case UNMANAGED -> {
                    ObjectNode object = entry(report, one).put("access", one.isAddedAccess());
                    if (!one.property().isEmpty()) {
                        object.put("property", one.property()).put("added", one.text());
                    }
                }
                case UNREADABLE -> entry(report, one).put("reason", one.text());
            }
        }
        return report;
    }

    private static ObjectNode entry(ObjectNode report, Deviation one) {
        ObjectNode entry = report.withArrayProperty(one.sort().toString()).addObject();
        Subject subject = one.subject();
        entry.put("urn", subject.urn())
                .put("type", subject.type())
                .put("name", subject.name())
                .put("id", subject.id());
        return entry.removeIf(value -> value.asText().isEmpty());
    }

    /** {@code paint} is given a colour and a text. */
    List<String> table(BinaryOperator<String> paint) {
        var lines = new ArrayList<String>();
        found.stream()
                .collect(Collectors.groupingBy(Deviation::subject, LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, own) -> {
                    lines.add(Subcommand.printable(title(subject)));
                    for (Deviation one : own) {
                        String colour = one.isAddedAccess() || one.sort() == Sort.MISSING
                                ? "red"
                                : one.sort() == Sort.UNREADABLE ? "magenta" : "yellow";
                        lines.add(("  " + paint.apply(colour, "%-10s".formatted(one.sort())) + "  "
                                        + detail(one, Subcommand::printable))
                                .stripTrailing());
                    }
                });
        return lines;
    }

    List<String> markdown() {
        var lines = new ArrayList<>(List.of("| Finding | Object | Detail |", "|---|---|---|"));
        found.forEach(one -> lines.add("| " + one.sort() + " | " + code(title(one.subject())) + " | "
                + detail(one, DriftReport::code) + " |"));
        return lines;
    }

    /** In a code span nothing is markup, a link or a mention. Only a table's bar and the span's own fence could end it. */
    static String code(String text) {
        String fence = "`"
                .repeat(1
                        + Pattern.compile("`+")
                                .matcher(text)
                                .results()
                                .mapToInt(run -> run.group().length())
                                .max()
                                .orElse(0));
        String padding = fence.length() > 1 ? " " : "";
        return fence + padding + Subcommand.printable(text).replaceAll("(\\\\*)\\|", "$1$1\\\\|") + padding + fence;
    }

    static String title(Subject subject) {
        return subject.title() + subject.stack().map(stack -> " in " + stack).orElse("");
    }

    static String detail(Deviation one, UnaryOperator<String> text) {
        String access = one.isAddedAccess() ? "access added by hand: " : "";
        return switch (one.sort()) {
            case CHANGED ->
                text.apply(one.property()) + " was " + text.apply(brief(one.recorded(), one.live())) + ", is "
                        + text.apply(brief(one.live(), one.recorded()));
            case MISSING -> "ID " + text.apply(one.subject().id());
            case UNMANAGED ->
                access
                        + (one.property().isEmpty()
                                ? "ID " + text.apply(one.subject().id())
                                : text.apply(one.text()) + " in " + one.property());
            case UNREADABLE -> text.apply(one.text());
        };
    }

    /** Of a long value, the part where it leaves the other. */
    private static String brief(JsonNode value, JsonNode other) {
        String text = value.isNull() ? "unset" : value.toString();
        if (text.length() <= LONGEST_VALUE) {
            return text;
        }
        int from = Math.max(0, Strings.commonPrefix(text, other.toString()).length() - LONGEST_VALUE / 3);
        return (from > 0 ? "..." : "") + Ascii.truncate(text.substring(from), LONGEST_VALUE, "...");
    }

    String summary() {
        return found.isEmpty()
                ? "No drift."
                : Stream.of(Sort.values())
                        .filter(this::has)
                        .map(sort ->
                                found.stream().filter(one -> one.sort() == sort).count() + " " + sort)
                        .collect(Collectors.joining(", ", "", "."));
    }

    /** For each sort of finding, what mends or accepts it. Commands are in backticks. */
    List<String> advice(String ignoreFile) {
        String stack = found.stream().anyMatch(one -> one.subject().stack().isPresent()) ? " --stack NAME" : "";
        String up = "`pulumi up --refresh" + stack + "`";
        String refresh = "`pulumi refresh" + stack + "`";
        return Stream.of(Sort.values())
                .filter(this::has)
                .map(sort -> sort + ": "
                        + switch (sort) {
                            case CHANGED ->
                                "put it back with " + up + ", or accept it in the program and run " + refresh;
                            case MISSING ->
                                "make it again with " + up + ", or drop it from the program and run " + refresh;
                            case UNMANAGED ->
                                "declare or remove it, or name it in `" + ignoreFile
                                        + "`; adopt whole objects with `purlin drift --import-file import.json && pulumi import --file import.json`";
                            case UNREADABLE -> "check the servers and credentials with `purlin doctor" + stack + "`";
                        })
                .toList();
    }

    private boolean has(Sort sort) {
        return found.stream().anyMatch(one -> one.sort() == sort);
    }
}
