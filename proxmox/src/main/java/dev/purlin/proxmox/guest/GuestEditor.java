package dev.purlin.proxmox.guest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.guest.Handling.Work;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Makes the single writes to a guest, and follows what they do to it. Each carries the configuration's digest. */
public final class GuestEditor {
    private final Guests.Found found;
    private final Handling handling;
    private final Supplier<Map<String, Optional<String>>> foundInForce;
    private Guest guest;
    private Optional<JsonNode> known;
    private boolean running;
    private boolean interrupted;
    private boolean booted;
    private boolean starting;
    private Runnable interrupting = () -> {};

    GuestEditor(Guests.Found found, Handling handling, boolean running) {
        this.found = found;
        this.handling = handling;
        this.foundInForce = Suppliers.memoize(found.guest()::inForce);
        this.guest = found.guest();
        this.known = Optional.of(found.config());
        this.running = running;
    }

    /** The guest as the plan found it. */
    public Guests.Found found() {
        return found;
    }

    /** The keys whose changes were waiting for a restart when the plan was made. */
    public Set<String> foundPending() {
        return foundInForce.get().keySet();
    }

    /** The keys that the guest was running with. The first call must come before any write. */
    Map<String, String> foundInForce() {
        Map<String, String> keys = Volumes.keysOf(found.config());
        foundInForce.get().forEach((key, value) -> keys.compute(key, (unused, pending) -> value.orElse(null)));
        return keys;
    }

    void beforeInterrupting(Runnable hook) {
        interrupting = hook;
    }

    public Guest guest() {
        return guest;
    }

    public boolean isRunning() {
        return running;
    }

    public JsonNode config() {
        known = known.or(() -> Optional.of(guest.at("config").get()));
        return known.orElseThrow();
    }

    /** Notes that something has changed the configuration. */
    public void forget() {
        known = Optional.empty();
    }

    /** The parameters with the digest, for a write that is about to be sent. */
    public Params guarded(Params params) {
        params.guardedBy(config());
        forget();
        return params;
    }

    void move(Changes.Move move) {
        boolean vm = guest.kind() == GuestKind.VM;
        Params params = Params.of(vm ? "disk" : "volume", move.slot())
                .set("storage", move.storage())
                .set("format", Optional.of(move.format()).filter(format -> !format.isEmpty()))
                .set("delete", true);
        String what = "moving " + move.slot() + " of " + guest + " to " + move.storage();
        guest.at(vm ? "move_disk" : "move_volume").run("POST", guarded(params), what, handling.limit(Work.MOVE));
    }

    public void grow(Changes.Growth growth) {
        Params params = Params.of("disk", growth.slot()).set("size", growth.size());
        guest.at("resize")
                .run("PUT", guarded(params), "growing " + growth.slot() + " of " + guest, handling.limit(Work.RESIZE));
    }

    void migrate(String node, Params params) {
        guest = guest.migrate(node, params, handling.limit(Work.MIGRATE));
        forget();
    }

    public void shutDown(Duration time) {
        interrupting.run();
        interrupted = true;
        guest.shutDown(time);
        running = false;
        forget();
    }

    public void start() {
        starting = true;
        guest.start(handling.limit(Work.START));
        starting = false;
        running = true;
        booted = true;
        forget();
    }

    public void reboot(Duration time) {
        interrupting.run();
        interrupted = true;
        booted = true;
        starting = true;
        guest.reboot(time);
        starting = false;
        forget();
    }

    /** Whether a write of ours has taken the guest down, if only for a moment. */
    boolean hasInterrupted() {
        return interrupted;
    }

    boolean hasBooted() {
        return booted;
    }

    /** Whether the last start or reboot has failed. */
    boolean hasFailedToStart() {
        return starting;
    }
}
