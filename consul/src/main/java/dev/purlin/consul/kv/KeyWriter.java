package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.http.Reply;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.Collectors;

/** One attempt to write some keys. It remembers how far it got, so that a failure can be recorded exactly. */
final class KeyWriter {
    private static final int STATUS_EVERY = 10_000;

    private final Consul consul;
    private final Set<String> done = ConcurrentHashMap.newKeySet();
    private final LongAccumulator index = new LongAccumulator(Math::max, 0);
    private volatile boolean uncertain;

    KeyWriter(Consul consul) {
        this.consul = consul;
    }

    /** The keys that were written or removed, and the new ones that may have been. */
    Set<String> done() {
        return done;
    }

    /** Whether more may be written than is known. */
    boolean isUncertain() {
        return uncertain;
    }

    /** The index of the last write. */
    long index() {
        return index.get();
    }

    void send(List<KeyOp> operations) {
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
            // Only a rollback promises that nothing was written.
            if (e.kind() == ConsulException.Kind.UNCERTAIN || e.kind() == ConsulException.Kind.REJECTED) {
                uncertain = true;
            }
            if (e.kind() == ConsulException.Kind.UNCERTAIN) {
                operations.stream().filter(KeyOp::creates).forEach(operation -> done.add(operation.key()));
            }

            throw e;
        }
    }

    private void transact(List<KeyOp> operations, byte[] body) {
        try {
            Endpoint txn = consul.at("txn");
            index.accumulate(txn.json(txn.sendOnce("PUT", Optional.of(body)))
                    .at("/Results/0/KV/ModifyIndex")
                    .asLong());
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
        done.add(operation.key());
        new KeyReader(consul)
                .keys(List.of(operation.key()))
                .values()
                .forEach(stored -> index.accumulate(stored.index()));
    }

    private static ConsulException contended(Set<String> keys) {
        return ConsulException.stale("another writer keeps changing " + Words.some(keys) + "; stop it and try again");
    }
}
