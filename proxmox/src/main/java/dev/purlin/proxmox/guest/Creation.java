package dev.purlin.proxmox.guest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.http.Retry;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * The request that brings a guest into being, by a create or a clone.
 *
 * @param guest the new guest, on the node where the request puts it
 * @param marked tells our guest's configuration from another's with the same ID, if the reply is lost
 */
public record Creation(Guest guest, Endpoint endpoint, Params params, Predicate<JsonNode> marked) {
    /** By then a clone has its two locks, or has failed to get them. */
    private static final Duration CLAIMING = Duration.ofSeconds(3);

    /** Runs it to the end. {@code exists} hears of a guest that is ours, even if its task outlasts the wait. */
    public void run(Duration timeout, Runnable exists) {
        guest.proxmox().retrying(ProxmoxException.Kind.LOCKED, timeout, () -> {
            endpoint.create(
                            params,
                            () -> guest.unlockedConfig(timeout).filter(marked).isPresent())
                    .ifPresent(data -> await(new Task(guest.proxmox(), data), timeout, exists));
            return true;
        });
        exists.run();
    }

    private void await(Task task, Duration timeout, Runnable exists) {
        try {
            task.await("creating " + guest, timeout);
        } catch (ProviderException e) {
            // A task that fails takes its guest away again.
            boolean failed = e instanceof ProxmoxException refusal && !refusal.is(ProxmoxException.Kind.UNCERTAIN);
            if (!failed && hasClaimedId(task)) {
                exists.run();
            }
            throw e;
        }
    }

    /** Only the clone of a VM claims its ID after it has answered. Its log is read even if the user has cancelled. */
    private boolean hasClaimedId(Task task) {
        return guest.kind() == GuestKind.CONTAINER
                || params.get("newid").isEmpty()
                || new Operation((level, message) -> {}).run(() -> logsClaim(task));
    }

    private boolean logsClaim(Task task) {
        var retry = new Retry();
        do {
            if (task.log().stream().anyMatch(line -> line.endsWith("with ID " + guest.id()))) {
                return true;
            }
        } while (retry.pause(CLAIMING, "checking whether " + guest + " was created"));
        return false;
    }
}
