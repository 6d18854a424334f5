package dev.purlin.simulator.guest;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import java.util.Optional;
import java.util.function.Consumer;

/** Starting and stopping guests. Either applies the pending changes. Of a guest that HA manages, it is only asked. */
public final class Power {
    private final Kind kind;

    public Power(Kind kind) {
        this.kind = kind;
    }

    void register(Routes routes) {
        String timeout = "timeout:int(0..) ";
        route(routes, "start", "skiplock:bool " + kind.either(timeout, "debug:bool"))
                .returns(this::requestStart);
        route(routes, "stop", "skiplock:bool overrule-shutdown:bool " + kind.either(timeout + "keepActive:bool", ""))
                .returns(call -> requestStop(call, false));
        route(routes, "shutdown", timeout + "forceStop:bool " + kind.either("skiplock:bool keepActive:bool", ""))
                .returns(call -> requestStop(call, true));
        route(routes, "reboot", timeout).returns(call -> {
            checkAwake(call);
            return whileRunning(call, "reboot", guest -> {
                shutDown(guest, false);
                start(guest);
            });
        });
        if (!isContainer()) {
            route(routes, "reset", "skiplock:bool").returns(call -> whileRunning(call, "reset", GuestControls::booted));
            route(routes, "suspend", "skiplock:bool")
                    .returns(call -> whileRunning(call, "pause", guest -> guest.setStatus("paused")));
            route(routes, "resume", "skiplock:bool")
                    .returns(call -> whileRunning(call, "resume", guest -> guest.setStatus("running")));
        }
    }

    /** Starts a task that starts the call's guest, or that asks HA to. */
    public String requestStart(Call call) {
        Checks.rootOption(call, "skiplock");
        ApiError.failIf(isContainer() && isRunning(call), "CT " + call.vmid() + " already running");
        return viaHa(call, "start", guest -> kind.ties().ha().request(guest, "started"))
                .orElseGet(() -> task(call, "start", () -> start(kind.unlocked(call))));
    }

    /** Does what {@code ha-managed} and {@code start} ask for, once the call's guest is made. */
    public void afterCreation(Call call) {
        if (call.flag("ha-managed")) {
            kind.ties().ha().request(kind.guest(call), call.flag("start") ? "started" : "stopped");
        }
        if (call.flag("start")) {
            requestStart(call);
        }
    }

    public void start(Guest guest) {
        ApiError.failIf(guest.isTemplate(), "you can't start a " + kind.either("vm", "CT") + " if it's a template");
        ApiError.failIf(guest.running(), guest.noun() + " " + guest.vmid() + " already running");
        kind.applyPending(guest);
        kind.drives(guest.config()).stream()
                .filter(drive -> !drive.isUnused() && !drive.storage().isEmpty() && !drive.isCloudInit())
                .forEach(drive -> kind.disks().get(guest.node(), drive.volid()));
        kind.prepareStart(guest);
        GuestControls.booted(guest);
        guest.setStatus("running");
    }

    public void stop(Guest guest) {
        if (guest.running()) {
            guest.setStatus("stopped");
            kind.applyPending(guest);
        }
    }

    /** Stopping a stopped virtual machine is no fault; stopping a stopped container is. */
    private String requestStop(Call call, boolean gracefully) {
        Checks.rootOption(call, "skiplock");
        ApiError.failIf(isContainer() && !isRunning(call), "CT " + call.vmid() + " not running");
        if (gracefully && !call.flag("forceStop")) {
            checkAwake(call);
        }
        if (call.flag("overrule-shutdown") && managed(call).isPresent()) {
            throw ApiError.parameter("overrule-shutdown", "Not applicable for HA resources.");
        }
        return viaHa(call, "stop", guest -> kind.ties().ha().stop(guest, gracefully))
                .orElseGet(() -> task(call, gracefully ? "shutdown" : "stop", () -> {
                    if (kind.probed(call).running()) {
                        shutDown(kind.unlocked(call), !gracefully || call.flag("forceStop"));
                    }
                }));
    }

    private void shutDown(Guest guest, boolean force) {
        ApiError.failIf(
                guest.running()
                        && !force
                        && kind.cluster().part(GuestControls.class).ignoresShutdown(),
                kind.either("VM quit/powerdown failed - got timeout", "container did not stop"));
        stop(guest);
    }

    private String whileRunning(Call call, String action, Consumer<Guest> body) {
        Checks.rootOption(call, "skiplock");
        ApiError.failIf(
                isContainer() ? !isRunning(call) : !kind.probed(call).running(), "VM " + call.vmid() + " not running");
        return task(call, action, () -> body.accept(kind.unlocked(call)));
    }

    private void checkAwake(Call call) {
        ApiError.failIf(kind.find(call).filter(Guest::paused).isPresent(), "VM is paused - cannot shutdown");
    }

    private Optional<String> viaHa(Call call, String action, Consumer<Guest> request) {
        return managed(call)
                .map(guest -> call.task("ha" + action, guest.vmid(), task -> {
                    task.log("Requesting HA " + action + " for " + guest.noun() + " " + guest.vmid());
                    request.accept(guest);
                }));
    }

    private Optional<Guest> managed(Call call) {
        return kind.guests().find(call.vmid()).filter(kind.ties().ha()::manages);
    }

    private boolean isRunning(Call call) {
        return kind.find(call).filter(Guest::running).isPresent();
    }

    private boolean isContainer() {
        return kind.type().equals("lxc");
    }

    private String task(Call call, String action, Runnable body) {
        return kind.lockedTask(call, kind.either("qm", "vz") + action, task -> body.run());
    }

    private Route route(Routes routes, String action, String parameters) {
        return routes.post(kind.path("/status/" + action))
                .needs("/vms/{vmid}", "VM.PowerMgmt")
                .takes(parameters);
    }
}
