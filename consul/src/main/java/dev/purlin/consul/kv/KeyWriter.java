package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.Retry;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One resource's write to the KV store. It remembers how far it got, so that a failure can be recorded exactly. */
final class KeyWriter {
    private static final int STATUS_EVERY = 10_000;

    private final Consul consul;
    private final Set<String> writtenInRun;
    // Removals share it, and a resource that claims keys waits until those under way are over.
    private final ReadWriteLock removals;
    private final Set<String> done = ConcurrentHashMap.newKeySet();

    KeyWriter(Consul consul) {
        this.consul = consul;
        this.writtenInRun = consul.written("key");
        this.removals = consul.once("key removals", ReentrantReadWriteLock::new);
    }

    /** The keys that were written or removed, and the new ones that may have been. */
    Set<String> done() {
        return done;
    }

    /** Keeps other resources of this run from removing these keys, as the old self of a renamed resource would. */
    void claim(Collection<String> keys) {
        holding(removals.writeLock(), () -> writtenInRun.addAll(keys));
    }

    boolean isClaimed(String key) {
        return writtenInRun.contains(key);
    }

    /** Carries out a plan, and makes it again from a fresh read whenever a guard fails or a reply is lost. */
    void converge(Supplier<List<KeyOp>> plan) {
        var retry = new Retry();
        while (true) {
            int before = done.size();
            List<KeyOp> operations = plan.get();
            try {
                write(operations);
                return;
            } catch (ConsulException e) {
                retry = done.size() > before ? new Retry() : retry;
                boolean passing =
                        e.kind() == ConsulException.Kind.UNCERTAIN || e.kind() == ConsulException.Kind.ROLLED_BACK;
                if (!passing || !retry.pause(consul.retryBudget(), "retrying: " + e.getMessage())) {
                    throw e;
                }
            }
        }
    }

    /** Removes keys whatever they hold. */
    void removeAll(Collection<String> keys) {
        converge(() -> keys.stream()
                .filter(key -> !done.contains(key))
                .map(key -> KeyOp.of("delete", key))
                .toList());
    }

    private void write(List<KeyOp> operations) {
        if (operations.stream().allMatch(operation -> operation.verb().equals("cas"))) {
            send(operations);
        } else {
            holding(
                    removals.readLock(),
                    () -> send(operations.stream()
                            .filter(operation -> operation.verb().equals("cas") || !isClaimed(operation.key()))
                            .toList()));
        }
    }

    private void send(List<KeyOp> operations) {
        Limits limits = Limits.of(consul);
        ObjectNode tenancy = consul.tenancyFields();
        Map<Boolean, List<KeyOp>> bySize = operations.stream()
                .collect(Collectors.partitioningBy(operation ->
                        operation.base64().length() < 1024 || limits.fits(1, operation.json(tenancy).length + 2L)));
        // The largest goes first: if the limit is not known, its refusal comes before anything is written.
        bySize.getOrDefault(false, List.of()).stream()
                .sorted(Comparator.comparingInt(operation -> -operation.base64().length()))
                .forEach(operation -> track(List.of(operation), () -> putAlone(operation)));
        Transactions.run(consul, bySize.getOrDefault(true, List.of()), (batch, body) -> {
            int before = done.size();
            track(batch, () -> transact(batch, body));
            if (done.size() / STATUS_EVERY > before / STATUS_EVERY) {
                Operation.status(Words.count(done.size(), "key") + " done");
            }
        });
    }

    private void track(List<KeyOp> operations, Runnable request) {
        try {
            request.run();
            operations.forEach(operation -> done.add(operation.key()));
        } catch (ConsulException e) {
            if (e.kind() == ConsulException.Kind.UNCERTAIN) {
                operations.stream().filter(KeyOp::creates).forEach(operation -> done.add(operation.key()));
            }
            throw e;
        }
    }

    private void transact(List<KeyOp> operations, byte[] body) {
        try {
            consul.at("txn").sendOnce("PUT", Optional.of(body));
        } catch (ConsulException e) {
            throw contended(Rollback.of(e, operations).stale());
        }
    }

    /** Base64 makes a value a third larger in a transaction, so the largest ones need the key's own URL. */
    private void putAlone(KeyOp operation) {
        Endpoint endpoint = new KeyReader(consul)
                .endpoint(operation.key())
                .orElseThrow(() -> new ProviderException("the value of " + operation.key() + " is too large for a"
                        + " transaction, and no URL can reach a key of that name; rename the key"))
                .query("cas", operation.index())
                .query("flags", operation.flags());
        Reply reply = endpoint.sendOnce("PUT", Optional.of(Base64.getDecoder().decode(operation.base64())));
        if (!endpoint.json(reply).asBoolean()) {
            throw contended(Set.of(operation.key()));
        }
    }

    private static ConsulException contended(Set<String> keys) {
        return new ConsulException(
                ConsulException.Kind.ROLLED_BACK,
                "another writer keeps changing " + Words.some(keys) + "; stop it and try again",
                "");
    }

    private static void holding(Lock lock, Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }
}
