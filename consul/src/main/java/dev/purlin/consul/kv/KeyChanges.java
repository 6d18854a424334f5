package dev.purlin.consul.kv;

import com.google.common.collect.Maps;
import dev.purlin.kit.Update;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a write makes of some keys. It calls no server.
 *
 * @param wanted the declared keys that are ours to write
 * @param removed the recorded keys that are ours to take away
 */
record KeyChanges(
        Map<String, Content> recorded, Map<String, Stored> live, Map<String, Content> wanted, Set<String> removed) {
    /** Of the declared keys, keeps those that the merge with outside edits leaves to the update. */
    static <R extends Record> KeyChanges merged(
            Update<R> update,
            R seen,
            Function<R, Map<String, Content>> contents,
            Map<String, Stored> live,
            Set<String> removed) {
        Map<String, Content> recorded = contents.apply(update.recorded());
        Map<String, Content> declared = contents.apply(update.declared());
        // A key that the resource merely lets go of is none of the update's business.
        Predicate<String> concerned =
                key -> declared.containsKey(key) || removed.contains(key) || !recorded.containsKey(key);
        Map<String, Content> result = update.onto(
                seen,
                side -> new TreeMap<>(Maps.transformValues(
                        Maps.filterKeys(contents.apply(side), concerned::test), Content::comparable)),
                key -> key);
        var wanted = new LinkedHashMap<>(declared);
        wanted.entrySet().removeIf(key -> !key.getValue().comparable().equals(result.get(key.getKey())));
        return new KeyChanges(recorded, live, wanted, removed);
    }

    /** With keys that are written only if nothing is there. */
    KeyChanges seeding(Map<String, Content> seeds) {
        var all = new LinkedHashMap<>(wanted);
        all.putAll(Maps.filterKeys(seeds, key -> !live.containsKey(key)));
        return new KeyChanges(recorded, live, all, removed);
    }

    /** The keys that the state does not show, and that already hold something else. */
    List<String> taken() {
        return wanted.keySet().stream()
                .filter(key -> !recorded.containsKey(key) && live.containsKey(key) && !isAsWanted(key))
                .sorted()
                .toList();
    }

    /** The writes, then the removals, so that a renamed key is never missing under both names. */
    List<KeyOp> operations() {
        // The engine sends maps in any order; sorted, a write that stops half-way stops at a place that makes sense.
        Stream<KeyOp> writes = wanted.keySet().stream()
                .filter(key -> !isAsWanted(key))
                .sorted()
                .map(key -> KeyOp.put(key, complete(key), stored(key)));
        Stream<KeyOp> removals =
                removed.stream().flatMap(key -> stored(key).map(found -> KeyOp.remove(key, found)).stream());
        return Stream.concat(writes, removals).toList();
    }

    /** Whether the change to this key needs no operation, or no more. */
    boolean isMade(String key) {
        return wanted.containsKey(key) ? isAsWanted(key) : removed.contains(key) && !live.containsKey(key);
    }

    private boolean isAsWanted(String key) {
        return stored(key)
                .filter(found -> complete(key).matches(found.content()))
                .isPresent();
    }

    /** Flags that were never declared stay as they are; declared ones that are dropped go back to zero. */
    private Content complete(String key) {
        Content content = Objects.requireNonNull(wanted.get(key));
        return content.with(content.flags()
                .or(() -> Optional.ofNullable(recorded.get(key))
                        .flatMap(Content::flags)
                        .map(dropped -> BigInteger.ZERO))
                .or(() -> stored(key).flatMap(found -> found.content().flags())));
    }

    private Optional<Stored> stored(String key) {
        return Optional.ofNullable(live.get(key));
    }
}
