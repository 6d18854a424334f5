package dev.purlin.consul.kv;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Right;
import dev.purlin.kit.Address;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.Write;
import dev.purlin.kit.request.Turns;
import dev.purlin.kit.shape.Records;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What both key resources share: the steps that write and remove keys. Their fingerprint is the newest index that they
 * have seen, which tells a key that someone has made anew.
 */
abstract class KeyLifecycle<R extends Record> implements Lifecycle<R> {
    final Consul root;

    KeyLifecycle(Consul root) {
        this.root = root;
    }

    /** The keys that the resource stands for, which no other resource may remove. */
    abstract Stream<String> keys(R resource);

    /** The state once the changes to the keys that pass the test are made. */
    abstract R partly(Optional<R> recorded, R declared, Predicate<String> made, Consul consul);

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return addresses(root.in(ref), keys(ref.known()));
    }

    /** The view for a write, once removals that began before the resource claimed its keys are over. */
    final Consul scoped(Write<R> write) {
        return Turns.holding(removals().writeLock(), () -> root.in(Records.convert(write.declared(), Place.class)));
    }

    /** Those of the keys that no other resource of the stack declares. */
    static Set<String> unclaimed(Consul consul, Stream<String> keys, Function<List<Address>, Set<Address>> claims) {
        List<String> all = keys.toList();
        Set<Address> claimed = claims.apply(addresses(consul, all.stream()));
        return all.stream()
                .filter(key -> claimed.isEmpty() || !claimed.contains(consul.addressOf("key", key)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /**
     * @param begun reports the ID, once anything is written
     * @param result the state when all is written
     */
    final Plan writing(
            Write<R> write,
            Optional<R> recorded,
            Consul consul,
            KeyChanges changes,
            Runnable begun,
            Supplier<R> result) {
        var writer = new KeyWriter(consul);
        Runnable noteIndex = () -> note(write.ref(), Math.max(writer.index(), newest(changes.live())));
        List<KeyOp> operations = changes.operations();
        Step step = Step.of(
                "changing " + Words.count(operations.size(), "key"),
                () -> send(writer, operations, consul, write::claimed));
        // One transaction is refused whole, so a deployment asks beforehand only where there may be more.
        boolean asks = write.isPreview()
                || operations.size() > Limits.FEWEST_OPERATIONS
                || operations.stream()
                                .mapToLong(operation -> operation.base64().length())
                                .sum()
                        > Limits.DEFAULT_BYTES / 2;
        Need rights =
                Right.toWrite(consul, "", operations.stream().map(KeyOp::key).toList());
        return Plan.of(step.replanning().needing(asks ? List.of(rights) : List.of()))
                .onSuccess(() -> {
                    begun.run();
                    noteIndex.run();
                    write.observed(result.get());
                })
                .onFailure(failure -> {
                    boolean earlier = write.isReplanned()
                            && changes.wanted().keySet().stream().anyMatch(changes::isMade);
                    if (writer.done().isEmpty() && !earlier && !(writer.isUncertain() && recorded.isPresent())) {
                        return;
                    }
                    begun.run();
                    noteIndex.run();
                    R reached = partly(
                            recorded,
                            write.declared(),
                            key -> writer.done().contains(key) || changes.isMade(key),
                            consul);
                    if (writer.isUncertain()) {
                        write.reached(reached);
                    } else {
                        write.observed(reached);
                    }
                });
    }

    /** The step that reads the keys and removes them. */
    static Plan removing(Runnable readThenRemove) {
        return Plan.of(Step.of("removing the keys", readThenRemove).replanning())
                .onFailure(failure -> {
                    if (failure instanceof ConsulException e && e.kind() == ConsulException.Kind.DENIED) {
                        throw new ProviderException(e.getMessage() + "; removing a key needs key:write", e);
                    }
                });
    }

    /** Removes the keys as they were just read; if one has changed since, the delete is planned again. */
    final void remove(Delete<R> delete, Stream<String> keys, Map<String, Stored> live) {
        List<KeyOp> operations = own(
                        delete.ref(), keys.filter(live::containsKey).toList(), live)
                .stream()
                .map(key -> KeyOp.remove(key, Objects.requireNonNull(live.get(key))))
                .toList();
        Consul consul = root.in(delete.ref());
        send(new KeyWriter(consul), operations, consul, delete::claimed);
    }

    /** The keys of an update that lost track of what it wrote may be newer than its fingerprint. */
    static Set<String> own(Update<?> update, Set<String> keys, Map<String, Stored> live) {
        return update.earlier().isEmpty() ? own(update.ref(), keys, live) : keys;
    }

    /** Those of the keys to remove that nobody has made anew. */
    private static Set<String> own(Ref<?> ref, Collection<String> keys, Map<String, Stored> live) {
        long seen = ref.fingerprint().recorded().map(Long::parseLong).orElse(Long.MAX_VALUE);
        var own = new LinkedHashSet<>(keys);
        List<String> others = keys.stream()
                .filter(key -> live.containsKey(key) && live.get(key).created() > seen)
                .toList();
        if (!others.isEmpty()) {
            Operation.warn(Words.some(others) + " was deleted and made anew outside Pulumi, and is left alone");
        }
        others.forEach(own::remove);
        return own;
    }

    /** The keys that hold what a failed update was to write, though the state could not learn that it did. */
    static Stream<String> leftBehind(Stream<Map<String, Content>> aims, Map<String, Stored> live) {
        return aims.flatMap(aim -> aim.entrySet().stream())
                .filter(key -> live.containsKey(key.getKey())
                        && key.getValue().matches(live.get(key.getKey()).content()))
                .map(Map.Entry::getKey);
    }

    static void note(Ref<?> ref, long index) {
        ref.fingerprint()
                .note(Long.toString(Math.max(
                        index, ref.fingerprint().latest().map(Long::parseLong).orElse(0L))));
    }

    static long newest(Map<String, Stored> live) {
        return live.values().stream().mapToLong(Stored::created).max().orElse(0);
    }

    /** Claims are looked at under the lock, since a new resource may have made one after the plan was. */
    private void send(
            KeyWriter writer, List<KeyOp> operations, Consul consul, Function<List<Address>, Set<Address>> claims) {
        if (operations.stream().noneMatch(KeyOp::removes)) {
            writer.send(operations);
            return;
        }
        Turns.holding(removals().readLock(), () -> {
            Set<String> free =
                    unclaimed(consul, operations.stream().filter(KeyOp::removes).map(KeyOp::key), claims);
            writer.send(operations.stream()
                    .filter(operation -> !operation.removes() || free.contains(operation.key()))
                    .toList());
            return true;
        });
    }

    private ReadWriteLock removals() {
        return root.once("key removals", ReentrantReadWriteLock::new);
    }

    private static List<Address> addresses(Consul consul, Stream<String> keys) {
        return keys.map(key -> consul.addressOf("key", key)).toList();
    }
}
