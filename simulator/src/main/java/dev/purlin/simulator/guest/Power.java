package dev.purlin.simulator.guest;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import java.util.function.Consumer;

/** Starting and stopping guests. Either applies the pending changes. */
public final class Power {
    private final Kind kind;
    private final Ties ties;

    public Power(Kind kind) {
        this.kind = kind;
        ties = kind.cluster().part(Ties.class);
    }

    void register(Routes routes) {
        String timeout = "timeout:int(0..) ";
        route(routes, "start", "skiplock:bool " + kind.either(timeout, "debug:bool"))
                .returns(call -> {
                    Guest guest = kind.guest(call);
                    ApiError.failIf(isContainer() && guest.running(), "CT " + guest.vmid() + " already running");
                    return ties.viaHa(call, guest, "hastart", () -> startTask(call));
                });
        route(routes, "stop", "skiplock:bool overrule-shutdown:bool " + kind.either(timeout, ""))
                .returns(call ->
                        ties.viaHa(call, stoppable(call, false), "hastop", () -> task(call, "stop", this::stop)));
        route(routes, "shutdown", timeout + "forceStop:bool " + kind.either("skiplock:bool", ""))
                .returns(call -> ties.viaHa(
                        call,
                        stoppable(call, false),
                        "hastop",
                        () -> task(call, "shutdown", guest -> shutDown(guest, call.flag("forceStop")))));
        route(routes, "reboot", timeout).returns(call -> {
            stoppable(call, true);
            return task(call, "reboot", guest -> {
                shutDown(guest, false);
                start(guest);
            });
        });
    }

    /** Starts the call's guest in a task of its own. */
    public String startTask(Call call) {
        return task(call, "start", this::start);
    }

    void start(Guest guest) {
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

    void stop(Guest guest) {
        guest.setStatus("stopped");
        kind.applyPending(guest);
    }

    private void shutDown(Guest guest, boolean force) {
        ApiError.failIf(
                guest.running()
                        && !force
                        && kind.cluster().part(GuestControls.class).ignoresShutdown(),
                kind.either("VM quit/powerdown failed - got timeout", "container did not stop"));
        stop(guest);
    }

    /** Stopping a stopped virtual machine is no fault; stopping a stopped container is. */
    private Guest stoppable(Call call, boolean reboot) {
        Guest guest = kind.guest(call);
        ApiError.failIf(
                !guest.running() && (reboot || isContainer()),
                (reboot ? "VM" : "CT") + " " + guest.vmid() + " not running");
        return guest;
    }

    private boolean isContainer() {
        return kind.type().equals("lxc");
    }

    private String task(Call call, String action, Consumer<Guest> body) {
        Checks.rootOption(call, "skiplock");
        return kind.lockedTask(call, kind.either("qm", "vz") + action, task -> body.accept(kind.unlocked(call)));
    }

    private Route route(Routes routes, String action, String parameters) {
        return routes.post(kind.path("/status/" + action))
                .needs("/vms/{vmid}", "VM.PowerMgmt")
                .takes(parameters);
    }
}
