package dev.purlin.testkit;

import dev.purlin.kit.format.Format;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds every format in a provider's schema to its contract, on seeded text. */
public final class Parsers {
    private static final int TEXTS = 5_000;
    private static final List<String> PIECES = List.of(
            "0",
            "1",
            "7",
            "255",
            "4096",
            "99999999999999999999",
            "-",
            "+",
            ".",
            ",",
            ";",
            ":",
            "::",
            "/",
            "=",
            "@",
            "%",
            "%2F",
            "\\",
            "\"",
            "{",
            "}",
            "[",
            "]",
            "{\"a\":",
            " ",
            "\t",
            "\n",
            "\r\n",
            "\0",
            "a",
            "e",
            "s",
            "ms",
            "h",
            "G",
            "Z",
            "T",
            "é",
            "İ",
            "\uD83D\uDE00",
            "192.0.2.1",
            "fe80::",
            "/24",
            "http://",
            "2040-01-01T00:00:00");

    private Parsers() {}

    /** For each format that breaks it, the first text that is neither refused in its own words nor read stably. */
    public static List<String> faults(Provider<?, ?> provider) {
        var random = new Random(1);
        List<String> texts = Stream.generate(() -> random.ints(1 + random.nextInt(6), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining()))
                .limit(TEXTS)
                .toList();
        Registry<?> registry = Registry.of(provider);
        return Stream.<Stream<? extends Class<?>>>of(
                        Stream.of(provider.settings()),
                        registry.resources().stream().map(Registry.ResourceEntry::record),
                        registry.functions().stream().map(Registry.FunctionEntry::arguments))
                .flatMap(records -> records)
                .flatMap(record -> formatsIn(Shape.of(record).type()))
                .collect(Collectors.toMap(format -> format.getClass().getName(), format -> format, (one, same) -> one))
                .values()
                .stream()
                .flatMap(format -> texts.stream()
                        .flatMap(text -> fault(format, text).stream())
                        .limit(1))
                .toList();
    }

    private static Stream<Format> formatsIn(Type type) {
        if (type.innermost() instanceof Type.Block block) {
            return block.shape().fields().stream().flatMap(field -> formatsIn(field.type()));
        }
        return type.innermost() instanceof Type.Text text ? text.format().stream() : Stream.empty();
    }

    private static Optional<String> fault(Format format, String text) {
        String subject = format.getClass().getName() + " on " + Props.quote(text);
        String canonical;
        try {
            canonical = format.canonical(text);
        } catch (RuntimeException e) {
            // A subclass, such as NumberFormatException, has a library's words.
            return e.getClass() == IllegalArgumentException.class ? Optional.empty() : Optional.of(subject + ": " + e);
        }
        try {
            return canonical.isEmpty() || format.canonical(canonical).equals(canonical)
                    ? Optional.empty()
                    : Optional.of(subject + " gives " + Props.quote(canonical) + ", which reads as something else");
        } catch (RuntimeException e) {
            return Optional.of(subject + " gives " + Props.quote(canonical) + ", which it refuses");
        }
    }
}
