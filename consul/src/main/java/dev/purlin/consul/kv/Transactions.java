package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.kit.Operation;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** Sends operations in transactions that are packed to the server's limits, several at a time. */
final class Transactions {
    // Raft commits concurrent transactions in one disk write, and round trips overlap.
    private static final int AT_ONCE = 6;

    /** What to do with one transaction. A refusal for its size is dealt with here and leads to smaller ones. */
    interface Sender {
        void send(List<KeyOp> operations, byte[] body);
    }

    private record Batch(List<KeyOp> operations, ByteArrayOutputStream body) {}

    private final Limits limits;
    private final ObjectNode tenancy;
    private final Deque<KeyOp> waiting;
    private final Sender sender;
    private final AtomicReference<RuntimeException> failure = new AtomicReference<>();

    private Transactions(Consul consul, Collection<KeyOp> operations, Sender sender) {
        this.limits = Limits.of(consul);
        this.tenancy = consul.tenancyFields();
        this.waiting = new ArrayDeque<>(operations);
        this.sender = sender;
    }

    /** Returns when all are sent. After a failure no more are started, and it is thrown once the others have ended. */
    static void run(Consul consul, Collection<KeyOp> operations, Sender sender) {
        if (!operations.isEmpty()) {
            new Transactions(consul, operations, sender).run();
        }
    }

    private void run() {
        // The first goes alone, so that a refusal of the token or the size is met once.
        while (hasNext() && !sendNext()) {}
        var operation = Operation.current();
        var workers = new ArrayList<CompletableFuture<?>>();
        while (workers.size() < AT_ONCE && hasNext()) {
            workers.add(
                    CompletableFuture.supplyAsync(() -> operation.run(this::drain), work -> new Thread(work).start()));
        }
        workers.forEach(CompletableFuture::join);
        RuntimeException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
    }

    private boolean drain() {
        while (hasNext()) {
            sendNext();
        }
        return true;
    }

    private synchronized boolean hasNext() {
        return !waiting.isEmpty() && failure.get() == null;
    }

    private boolean sendNext() {
        Batch batch = take();
        try {
            if (!batch.operations().isEmpty()) {
                sender.send(batch.operations(), batch.body().toByteArray());
            }
            return true;
        } catch (RuntimeException e) {
            if (e instanceof ConsulException refusal
                    && refusal.kind() == ConsulException.Kind.TOO_LARGE
                    && batch.operations().size() > 1) {
                limits.lower(refusal.body(), batch.body().size());
                putBack(batch.operations());
            } else {
                failure.compareAndSet(null, e);
            }
            return false;
        }
    }

    private synchronized Batch take() {
        var operations = new ArrayList<KeyOp>();
        var body = new ByteArrayOutputStream();
        while (!waiting.isEmpty()) {
            byte[] json = waiting.getFirst().json(tenancy);
            if (!operations.isEmpty() && !limits.fits(operations.size() + 1, body.size() + json.length + 2L)) {
                break;
            }
            body.write(operations.isEmpty() ? '[' : ',');
            body.writeBytes(json);
            operations.add(waiting.removeFirst());
        }
        body.write(']');
        return new Batch(operations, body);
    }

    private synchronized void putBack(List<KeyOp> operations) {
        for (int i = operations.size() - 1; i >= 0; i--) {
            waiting.addFirst(operations.get(i));
        }
    }
}
