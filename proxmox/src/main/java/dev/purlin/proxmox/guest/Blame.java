package dev.purlin.proxmox.guest;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the properties behind a key of a guest's configuration, by undoing one change at a time. */
final class Blame<R extends Record> {
    private static final int DEEPEST = 3;

    private final R after;
    private final Value from;
    private final Value to;
    private final Supplier<Map<PropertyPath, Map<String, ?>>> undone;
    private final Supplier<Map<String, ?>> whole;

    /**
     * @param before empty for a new guest
     * @param keys what a record says of each key
     */
    Blame(Optional<R> before, R after, Function<R, Map<String, ?>> keys) {
        this.after = after;
        this.from = before.map(Records::toValue).orElse(Value.empty());
        this.to = Records.toValue(after);
        this.whole = Suppliers.memoize(() -> keys.apply(after));
        this.undone = Suppliers.memoize(() -> undoEach(keys));
    }

    @SuppressWarnings("unchecked") // A record's class is that of its type.
    private Map<PropertyPath, Map<String, ?>> undoEach(Function<R, Map<String, ?>> keys) {
        var results = new LinkedHashMap<PropertyPath, Map<String, ?>>();
        changed(from, to, PropertyPath.ROOT).forEach(path -> {
            try {
                results.put(path, keys.apply(Records.bind((Class<R>) after.getClass(), path.copy(from, to))));
            } catch (ProviderException clash) {
                // Two drives may want one slot while only one of them is moved back.
            }
        });
        return results;
    }

    /** A list counts as one property, since its elements move. */
    private static Stream<PropertyPath> changed(Value old, Value now, PropertyPath path) {
        if (old.equals(now)) {
            return Stream.empty();
        }
        return now instanceof Value.Obj && path.steps().size() < DEEPEST
                ? Sets.union(now.fields().keySet(), old.fields().keySet()).stream()
                        .flatMap(name -> changed(old.get(name), now.get(name), path.at(name)))
                : Stream.of(path);
    }

    private Stream<PropertyPath> behind(String key) {
        return undone.get().entrySet().stream()
                .filter(one ->
                        !Objects.equals(one.getValue().get(key), whole.get().get(key)))
                .map(Map.Entry::getKey);
    }

    /** Empty if no change explains the key. */
    String property(String key) {
        return behind(key).findFirst().map(PropertyPath::toString).orElse("");
    }

    /** The property that holds this value of the key; one under its own name is preferred. */
    String property(String key, String value, String name) {
        return Stream.concat(behind(key), Stream.of(PropertyPath.ROOT))
                .flatMap(path -> holding(path.in(to), value, path))
                .min(Comparator.comparing(
                        path -> !path.toString().toLowerCase(Locale.ROOT).contains(name)))
                .map(PropertyPath::toString)
                .orElseGet(() -> property(key));
    }

    private static Stream<PropertyPath> holding(Value value, String text, PropertyPath path) {
        return Stream.of(
                        Stream.of(path)
                                .filter(here -> value.children().isEmpty()
                                        && value.text().equals(text)),
                        value.fields().entrySet().stream()
                                .flatMap(field -> holding(field.getValue(), text, path.at(field.getKey()))),
                        IntStream.range(0, value.items().size())
                                .boxed()
                                .flatMap(i -> holding(value.get(i), text, path.at(i))))
                .flatMap(paths -> paths);
    }

    /** The keys as people know them, such as {@code cpu.cores} or {@code disks (scsi1)}. */
    String describe(Collection<String> keys) {
        return Words.some(keys.stream()
                .flatMap(key -> {
                    List<String> names = behind(key)
                            .map(path -> path
                                    + (key.matches(".*\\d")
                                                    && (path.in(to) instanceof Value.Arr
                                                            || path.in(from) instanceof Value.Arr)
                                            ? " (" + key + ")"
                                            : ""))
                            .toList();
                    return names.isEmpty() ? Stream.of(key) : names.stream();
                })
                .distinct()
                .toList());
    }
}
