package dev.purlin.proxmox.host;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.provider.Environment;
import dev.purlin.simulator.core.ApiError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;

/** The disposable host of one run. Only {@link HostRun} opens one, so no variable can point other runs at a host. */
public final class Host {
    private static volatile Optional<Host> current = Optional.empty();

    final Upstream upstream;
    final Facts facts;
    final Report report;
    final String token;

    private final Inventory original;
    private final Ledger ledger;
    private final Optional<String> ownToken;
    // Writes share it; the clean-up takes it alone, and so waits for those on their way.
    private final ReadWriteLock traffic = new ReentrantReadWriteLock(true);
    private final List<String> left = new ArrayList<>();
    private boolean closed;

    private Host(Upstream upstream, Report report) {
        this.upstream = upstream;
        this.report = report;
        facts = Facts.of(upstream);
        original = Inventory.of(upstream);
        ledger = new Ledger(upstream, original);
        // Tests expect a token unless they ask for a login.
        ownToken = upstream.token.isPresent()
                ? Optional.empty()
                : Optional.of("/access/users/" + upstream.user + "/token/test-" + UUID.randomUUID());
        token = upstream.token.orElseGet(() -> {
            JsonNode made = upstream.post(ownToken.orElseThrow(), "{privsep: 0, comment: 'make test-host'}");
            return made.path("full-tokenid").asText() + "=" + made.path("value").asText();
        });
    }

    static Host open(Environment environment, Report report) {
        current = Optional.of(new Host(new Upstream(environment), report));
        return current.get();
    }

    /** Present under {@code make test-host} alone. */
    public static Optional<Host> current() {
        return current;
    }

    /** Sends a write, if the ledger admits it. */
    <T> T write(Call call, Supplier<T> send, Function<T, JsonNode> body) {
        return holding(traffic.readLock(), () -> {
            ApiError.failIf(closed, "the run is over");
            ledger.admit(call);
            T reply = send.get();
            ledger.answered(body.apply(reply));
            return reply;
        });
    }

    Reply forward(Call call, Request request) {
        return call.isWrite()
                ? write(call, () -> upstream.send(request), reply -> Upstream.parse(reply.text()))
                : upstream.send(request);
    }

    /** Waits for the writes that the host has yet to answer. */
    void settle() {
        holding(traffic.writeLock(), () -> true);
    }

    /** Undoes what tests have done, and returns what would not be undone. */
    List<String> sweep() {
        return holding(traffic.writeLock(), () -> {
            List<String> failures = ledger.undo();
            left.addAll(failures);
            return failures;
        });
    }

    /** Takes no more writes, cleans up, and returns how the host differs from what it was. */
    List<String> close() {
        return holding(traffic.writeLock(), () -> {
            if (!closed) {
                closed = true;
                sweep();
                try {
                    ownToken.ifPresent(upstream::delete);
                    left.addAll(Inventory.of(upstream).changesSince(original));
                } catch (RuntimeException e) {
                    left.add("the host could not be checked: " + e.getMessage());
                }
            }
            return List.copyOf(left);
        });
    }

    /** From here on, tests in this process get simulators again. */
    static void forget() {
        current = Optional.empty();
    }

    private static <T> T holding(Lock lock, Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
