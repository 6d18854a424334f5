package dev.purlin.proxmox.guest;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.request.Wait;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Brings a guest into being, from nothing, as a clone or from a backup.
 *
 * @param exists hears the ID as soon as the guest is known to be ours, even if its task outlasts the wait
 */
record Creation<R extends Record & GuestRecord<R>>(
        Guests guests, GuestDriver<R> driver, R declared, IntConsumer exists) {
    /** By then a clone has its two locks, or has failed to get them. */
    private static final Duration CLAIMING = Duration.ofSeconds(3);

    void fromNothing() {
        Endpoint endpoint = guests.proxmox().at("nodes/{}/{}", declared.nodeName(), guests.kind().type);
        new GuestIds(guests.proxmox()).claim(declared.wantedId(), id -> {
            GuestDriver.Request request = driver.creating(declared, id);
            request.params().set("vmid", id);
            run(guests.on(declared.nodeName(), id), endpoint, request, Handling.Work.CREATE);
        });
    }

    void restoreOf(String fileId, String storage) {
        Restoration restoration = Restoration.of(guests.proxmox(), declared.nodeName(), fileId)
                .orElseThrow(() -> new ProviderException("restore.fileId names " + fileId + ", which is no backup that "
                        + declared.nodeName() + " has"));
        new GuestIds(guests.proxmox()).claim(declared.wantedId(), id -> {
            GuestDriver.Request request = driver.cloning(declared, restoration.saved());
            request.params().set("vmid", id).and(restoration.params(storage, true));
            run(guests.on(declared.nodeName(), id), restoration.endpoint(), request, Handling.Work.CLONE);
        });
    }

    void cloneOf(Origin origin, Optional<Guests.Found> found) {
        Guests.Found source = found.orElseThrow(() -> new ProviderException(
                "clone names " + guests.kind().noun + " " + origin.id() + ", which does not exist"));
        Params params = Params.of("full", origin.full())
                .set("format", given(origin.format()))
                .set("snapname", given(origin.snapshot()))
                .set("bwlimit", origin.bandwidth());
        Landing landing = landing(driver, declared, source, source.guest()::storages);
        String node = landing.node();
        params.set("storage", landing.storage())
                .set(
                        "target",
                        Optional.of(node)
                                .filter(target -> !target.equals(source.guest().node())));
        for (int attempt = 1; ; attempt++) {
            try {
                new GuestIds(guests.proxmox()).claim(declared.wantedId(), id -> {
                    GuestDriver.Request request = driver.cloning(declared, source);
                    request.params().set("newid", id).and(params);
                    run(guests.on(node, id), source.guest().at("clone"), request, Handling.Work.CLONE);
                });
                return;
            } catch (ProxmoxException e) {
                if (attempt >= origin.attempts() || !e.is(ProxmoxException.Kind.REJECTED)) {
                    throw e;
                }
                Operation.warn("trying again after this: " + e.getMessage());
            }
        }
    }

    /** A clone's first node, and its first storage unless that is its source's. */
    record Landing(String node, Optional<String> storage) {}

    /** The node is the source's, unless its volumes are shared. {@code storages} tells which of that node's are. */
    static <R extends Record & GuestRecord<R>> Landing landing(
            GuestDriver<R> driver, R declared, Guests.Found source, Supplier<Map<String, Boolean>> storages) {
        String storage = declared.origin().map(Origin::storage).orElse("");
        String node = source.guest().node();
        if (node.equals(declared.nodeName())) {
            return new Landing(node, given(storage));
        }
        Map<String, Boolean> shared = storages.get();
        boolean direct = driver.storagesToCloneAcross(source)
                .filter(used -> Stream.concat(used.stream(), Stream.of(storage))
                        .allMatch(one -> one.isEmpty() || shared.getOrDefault(one, false)))
                .isPresent();
        return new Landing(direct ? declared.nodeName() : node, given(storage).filter(shared::containsKey));
    }

    private void run(Guest guest, Endpoint endpoint, GuestDriver.Request request, Handling.Work work) {
        Duration timeout = declared.handling().limit(work);
        request.params().set("pool", declared.firstPool());
        guest.proxmox()
                .requests()
                .within(timeout)
                .repeat(
                        () -> {
                            endpoint.create(
                                            request.params(),
                                            () -> guest.unlockedConfig(timeout)
                                                    .filter(request.marked())
                                                    .isPresent())
                                    .ifPresent(data -> await(guest, new Task(guest.proxmox(), data), work));
                            return true;
                        },
                        RequestFailure.Fate.BUSY);
        exists.accept(guest.id());
    }

    private void await(Guest guest, Task task, Handling.Work work) {
        try {
            task.await("creating " + guest, declared.handling().limit(work));
        } catch (ProviderException e) {
            // A task that fails takes its guest away again. Only the clone of a VM claims its ID after it has answered.
            boolean restores = declared.origin().flatMap(Origin::backup).isPresent();
            boolean claimsLate = guest.kind() == GuestKind.VM && work == Handling.Work.CLONE && !restores;
            if (RequestFailure.isUncertain(e) && (!claimsLate || Operation.afterwards(() -> logsClaim(guest, task)))) {
                exists.accept(guest.id());
            }
            throw restores && e instanceof ProxmoxException refusal ? Restoration.clearedAway(guest, refusal) : e;
        }
    }

    private static Optional<String> given(String text) {
        return Optional.of(text).filter(present -> !present.isEmpty());
    }

    private static boolean logsClaim(Guest guest, Task task) {
        return new Wait(CLAIMING, "checking whether " + guest + " was created")
                .until(() -> task.log().stream().anyMatch(line -> line.endsWith("with ID " + guest.id())));
    }
}
