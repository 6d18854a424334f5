package dev.purlin.proxmox.guest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.request.RequestFailure.Fate;
import dev.purlin.kit.request.SharedRead;
import dev.purlin.kit.request.Wait;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One guest on one node. */
public record Guest(Proxmox proxmox, GuestKind kind, String node, int id) {
    /** The task's own limit must be the first to run out, since it says what went wrong. */
    private static final Duration GRACE = Duration.ofSeconds(30);

    /** The endpoint of the guest, or one below it. */
    public Endpoint at(Object... names) {
        return proxmox.at("nodes/{}/{}/{}", node, kind.type, id).at(names);
    }

    public Guest on(String other) {
        return new Guest(proxmox, kind, other, id);
    }

    /** The configuration with pending changes shown as made; empty if the guest is not on this node. */
    public Optional<JsonNode> config() {
        return at("config").find();
    }

    /** The configuration once no task holds its lock. */
    public Optional<JsonNode> unlockedConfig(Duration timeout) {
        Function<Optional<JsonNode>, Optional<String>> lock =
                config -> config.flatMap(found -> Loose.text(found.path("lock")));
        Optional<JsonNode> config = new Wait(timeout, "waiting while " + this + " is locked")
                .poll(this::config, seen -> lock.apply(seen).isEmpty());
        lock.apply(config).ifPresent(task -> {
            throw new ProviderException(this + " is locked (" + task + ") still, after " + GoDuration.print(timeout));
        });
        return config;
    }

    /** The keys whose changes wait for a restart. */
    public Set<String> pending() {
        return inForce().keySet();
    }

    /** What each of those keys is until then; empty for one that is new. */
    SortedMap<String, Optional<String>> inForce() {
        var keys = new TreeMap<String, Optional<String>>();
        at("pending")
                .get()
                .valueStream()
                .filter(entry -> entry.has("pending") || Loose.whole(entry.path("delete")) > 0)
                .forEach(entry -> keys.put(entry.path("key").asText(), Loose.text(entry.path("value"))));
        return keys;
    }

    public JsonNode status() {
        return at("status", "current").get();
    }

    public boolean isRunning() {
        return status().path("status").asText().equals("running");
    }

    /** The same for a refresh, which takes many guests from their node's list until the run writes. Unlike the cluster's, that list is live. */
    public boolean isSeenRunning() {
        if (proxmox.hasWritten()) {
            return isRunning();
        }
        return proxmox.once(
                        kind.type + " on " + node,
                        () -> new SharedRead<Map<Integer, JsonNode>>(() -> Maps.uniqueIndex(
                                proxmox.at("nodes/{}/{}", node, kind.type).get(),
                                row -> row.path("vmid").asInt())))
                .ifMany(id)
                .map(all -> all.get(id))
                .map(row -> row.path("status").asText().equals("running"))
                .orElseGet(this::isRunning);
    }

    public void start(Duration timeout) {
        power("start", Params.none(), "starting", true, timeout);
    }

    /** Pulls the plug. */
    public void stop(Duration timeout) {
        power("stop", Params.none(), "stopping", false, timeout);
    }

    /** Asks the guest to shut down, and pulls the plug when the time is up. */
    public void shutDown(Duration timeout) {
        Params params = Params.of("forceStop", true).set("timeout", timeout.toSeconds());
        power("shutdown", params, "shutting down", false, timeout.plus(GRACE));
    }

    /** Shuts down and starts again, which applies pending changes. */
    public void reboot(Duration timeout) {
        String what = "rebooting " + this;
        run(
                "POST",
                at("status", "reboot"),
                "reboot",
                Params.of("timeout", timeout.toSeconds()),
                what,
                timeout.plus(GRACE),
                () -> false);
        // The task ends before the start, which is a task of its own. If that has failed, another tells why.
        if (!new Wait(GRACE, what).until(this::isRunning)) {
            start(timeout);
        }
    }

    /** Whether the agent in a VM answers. Throws if the caller may not ask. */
    boolean answersPing() {
        try {
            at("agent", "ping").retryingFor(Duration.ZERO).post(Params.none());
            return true;
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.DENIED)) {
                throw e;
            }
            return false;
        }
    }

    /** Moves the guest, and returns it on its new node. */
    public Guest migrate(String target, Params params, Duration timeout) {
        String what = "migrating " + this + " to " + target;
        Guest moved = on(target);
        request(
                "POST",
                at("migrate"),
                kind == GuestKind.VM ? "qmigrate" : "vzmigrate",
                Params.of("target", target).and(params),
                what,
                timeout,
                () -> moved.config().isPresent());
        await(() -> moved.unlockedConfig(timeout).isPresent(), what, timeout);
        return moved;
    }

    /** Runs a task of this guest's that ends in the given word, as {@link #request} does. */
    public void run(
            String method,
            Endpoint endpoint,
            String action,
            Params params,
            String what,
            Duration timeout,
            BooleanSupplier there) {
        request(method, endpoint, kind.tasks + action, params, what, timeout, there);
    }

    /** The task's result ends it: the ID may be another guest's a moment later. */
    public void destroy(boolean purge, boolean unreferencedDisks, Duration timeout) {
        Params params = Params.of("purge", purge).set("destroy-unreferenced-disks", unreferencedDisks);
        try {
            at().run("DELETE", params, "destroying " + this, timeout);
        } catch (ProxmoxException e) {
            // What is missing may be a storage rather than the guest.
            if (!e.is(ProxmoxException.Kind.MISSING) || config().isPresent()) {
                throw e;
            }
        }
    }

    /** The storages of the guest's node, each with whether it is shared. */
    public Map<String, Boolean> storages() {
        return proxmox.at("nodes/{}/storage", node)
                .get()
                .valueStream()
                .filter(storage -> Loose.flag(storage.path("enabled")))
                .collect(Collectors.toMap(
                        storage -> storage.path("storage").asText(), storage -> Loose.flag(storage.path("shared"))));
    }

    /** Takes the guest from the pool that it is in to another; either may be none. */
    public void changePool(Optional<String> from, Optional<String> to) {
        from.ifPresent(pool -> members(pool, Params.of("delete", true)));
        to.ifPresent(pool -> members(pool, Params.none()));
    }

    private void members(String pool, Params params) {
        // Only the newer call can name a nested pool, and only the older one exists before Proxmox VE 8.1.
        Endpoint endpoint =
                pool.contains("/") ? proxmox.at("pools").with("poolid", pool) : proxmox.at("pools/{}", pool);
        endpoint.sendOnce("PUT", params.set("vms", id));
    }

    private void power(String action, Params params, String doing, boolean running, Duration timeout) {
        String what = doing + " " + this;

        run("POST", at("status", action), action, params, what, timeout, () -> isRunning() == running);
        // The task of a guest under high availability only files a request.
        await(
                () -> {
                    JsonNode status = status();
                    return status.path("status").asText().equals("running") == running
                            || !Loose.flag(status.at("/ha/managed"));
                },
                what,
                timeout);
    }

    /**
     * A task whose reply is lost is asked for again, once it has ended if it did begin, or it could undo a later step. If
     * the second is refused, the first may have got {@code there}.
     */
    private void request(
            String method,
            Endpoint endpoint,
            String type,
            Params params,
            String what,
            Duration timeout,
            BooleanSupplier there) {
        try {
            proxmox.requests()
                    .within(timeout)
                    .repeat(
                            () -> {
                                proxmox.requests()
                                        .create(() -> endpoint.start(method, params), () -> {
                                            outwait(type, what, timeout);
                                            return Optional.empty();
                                        })
                                        .await(what, timeout);
                                return true;
                            },
                            Fate.BUSY);
        } catch (ProxmoxException e) {
            if (!e.is(ProxmoxException.Kind.REJECTED, ProxmoxException.Kind.MISSING) || !there.getAsBoolean()) {
                throw e;
            }
            Operation.warn(what + " is done, though Proxmox said: " + e.said());
        }
    }

    /** Waits for a destroy that an earlier run lost track of, which would hit the next guest with this ID. */
    void outwaitDestroy(Duration timeout) {
        outwait(kind.tasks + "destroy", "destroying " + this, timeout);
    }

    void outwait(String type, String what, Duration timeout) {
        Task.running(proxmox, node, type, Integer.toString(id)).forEach(task -> task.outwait(what, timeout));
    }

    private static void await(BooleanSupplier done, String what, Duration timeout) {
        new Wait(timeout, what).require(done, what + " timed out after " + GoDuration.print(timeout));
    }

    @Override
    public String toString() {
        return kind.noun + " " + id;
    }
}
