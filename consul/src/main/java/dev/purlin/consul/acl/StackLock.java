package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.text.Urls;
import dev.purlin.kit.value.Json;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Keeps the runs of different stacks from editing one object at once. The lock is a key that is held by a session, and
 * goes with it, at the latest when the session's time runs out.
 */
record StackLock(Consul consul, String object) {
    private static final String PREFIX = "purlin/locks/";

    /** Runs the work, and tells it whether the lock is held. Not every token may use sessions and keys. */
    <T> T run(Function<Boolean, T> work) {
        Optional<String> session = unlessRefused(this::openSession);
        try {
            return work.apply(
                    session.flatMap(id -> unlessRefused(() -> acquire(id))).orElse(false));
        } finally {
            session.ifPresent(this::close);
        }
    }

    private String openSession() {
        ObjectNode session = Json.object()
                .put("Name", "Purlin edits " + object)
                .put("TTL", "10s")
                .put("LockDelay", "1ms")
                .put("Behavior", "delete");
        return consul.at("session/create").put(session).path("ID").asText();
    }

    private boolean acquire(String session) {
        Endpoint key = consul.at("kv/" + PREFIX
                        + Urls.encode(object.toLowerCase(Locale.ROOT)).replace("%2F", "/"))
                .query("acquire", session);
        return consul.requests()
                .waiting("waiting for another stack to finish with " + object)
                .until(() -> key.json(key.send("PUT", Optional.empty())).asBoolean());
    }

    private void close(String session) {
        try {
            Operation.afterwards(() -> consul.at("session/destroy", session).send("PUT", Optional.empty()));
        } catch (ProviderException e) {
            // The session runs out by itself, and the edit's own result is what counts.
        }
    }

    private static <T> Optional<T> unlessRefused(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (ConsulException e) {
            if (e.fate() != RequestFailure.Fate.REFUSED) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
