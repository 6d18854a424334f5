package dev.purlin.proxmox.container;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Problems;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Task;
import dev.purlin.proxmox.guest.Guest;
import java.time.Duration;
import java.util.Optional;

/** Carries out a plan. The configuration goes first, while its digest still guards it, and one stop serves all that needs one. */
record Rollout(Guest guest, Plan plan, Duration timeout) {
    /**
     * @param finishPending whether changes that an earlier attempt left pending are a reason to restart
     * @param beforeStop called when a failure from here on would leave the container stopped
     */
    void run(boolean finishPending, Runnable beforeStop) {
        var problems = new Problems(Value.empty());
        plan.check(problems);
        problems.throwIfAny();
        Container to = plan.to();
        Params changes = plan.changes();
        if (!changes.isEmpty()) {
            guest.at("config").put(changes.guardedBy(plan.config().json()));
        }
        boolean running = plan.from().runs();
        if (running
                && (!to.runs()
                        || !plan.cold().isEmpty()
                        || (finishPending && !guest.pending().isEmpty()))) {
            beforeStop.run();
            guest.shutDown(Duration.ofSeconds(to.timeouts().timeoutDelete()));
            running = false;
        }
        Guest placed = plan.migrates() ? guest.migrate(to.nodeName(), Params.none(), timeout) : guest;
        plan.volumes().forEach(volume -> moveAndGrow(placed, volume));
        if (plan.changesIdMaps()) {
            IdMap.write(placed, to.idmaps());
        }
        placed.changePool(pool(plan.from()), pool(to));
        if (to.template() && !plan.from().template()) {
            makeTemplate(placed);
        }
        if (to.runs() && !running) {
            placed.start(timeout);
            Addresses.await(placed, to);
        }
    }

    private static Optional<String> pool(Container container) {
        return container.poolId().filter(name -> !name.isEmpty());
    }

    private void moveAndGrow(Guest placed, Volume volume) {
        if (volume.moves()) {
            Params params = Params.of("volume", volume.key())
                    .set("storage", volume.storage())
                    .set("delete", true);
            placed.at("move_volume").run("POST", params, "moving " + volume.volid(), timeout);
        }
        if (volume.grows()) {
            Params params =
                    Params.of("disk", volume.key()).set("size", volume.size().map(Size::print));
            placed.at("resize").run("PUT", params, "growing " + volume.volid(), timeout);
        }
    }

    /** The call starts a task without naming it, so it is looked up. */
    private void makeTemplate(Guest placed) {
        placed.at("template").post(Params.none());
        JsonNode newest = placed.proxmox()
                .at("nodes/{}/tasks", placed.node())
                .with("vmid", placed.id())
                .with("typefilter", "vztemplate")
                .with("source", "all")
                .get()
                .path(0);
        new Task(placed.proxmox(), newest.path("upid")).await("making a template of " + placed, timeout);
    }
}
