package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.access.Acl;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The routes that work alike for virtual machines and containers. */
public final class GuestRoutes {
    private final Kind kind;

    public GuestRoutes(Kind kind) {
        this.kind = kind;
    }

    public void register(Routes routes) {
        kind.ties().serve(kind);
        routes.get("/nodes/{node}/" + kind.type())
                .anyUser()
                .takes(kind.either("full:bool", ""))
                .returns(call -> kind.guests().all().stream()
                        .filter(guest ->
                                guest.type().equals(kind.type()) && guest.node().equals(call.node()))
                        .filter(guest -> call.can("/vms/" + guest.vmid(), "VM.Audit"))
                        .map(guest -> Status.listed(kind, guest)));
        read(routes, "/status/current").returns(call -> Status.current(kind, kind.guest(call)));
        read(routes, "/pending").returns(call -> Pending.of(kind.guest(call)).rows(kind::shown));
        read(routes, "/config").takes("current:bool snapshot:" + Snapshots.NAME).returns(this::config);
        routes.delete(kind.path(""))
                .needs("/vms/{vmid}", "VM.Allocate")
                .takes("purge:bool destroy-unreferenced-disks:bool " + kind.either("skiplock:bool", "force:bool"))
                .returns(call -> {
                    destroyable(call);
                    return kind.lockedTask(call, kind.either("qmdestroy", "vzdestroy"), task -> destroy(call, task));
                });
        new Power(kind).register(routes);
        new MigrationRoutes(kind).register(routes);
    }

    private Route read(Routes routes, String path) {
        return routes.get(kind.path(path)).needs("/vms/{vmid}", "VM.Audit");
    }

    private ObjectNode config(Call call) {
        if (call.has("snapshot") && call.flag("current")) {
            String conflict = "cannot use 'snapshot' parameter with 'current'";
            throw ApiError.parameters(Map.of("snapshot", conflict, "current", conflict));
        }
        Guest guest = kind.guest(call);
        Pending pending = Pending.of(guest);
        ObjectNode config = call.has("snapshot")
                ? Snapshots.of(guest).get(call.text("snapshot")).config()
                : call.flag("current") ? guest.config() : pending.applied();
        return kind.shown(config.deepCopy()).put("digest", pending.digest());
    }

    private Guest destroyable(Call call) {
        Guest guest = kind.type().equals("lxc") ? kind.unlocked(call) : kind.guest(call);
        Checks.unprotected(guest, "can't remove " + guest.noun() + " " + guest.vmid());
        if (!call.flag("purge")) {
            kind.ties().checkFree(guest);
        }
        ApiError.failIf(
                guest.running() && !call.flag("force"),
                kind.either(
                        "VM " + guest.vmid() + " is running - destroy failed",
                        "unable to destroy CT " + guest.vmid() + " - container is running"));
        return guest;
    }

    private void destroy(Call call, Task task) {
        destroyable(call);
        Guest guest = kind.unlocked(call);
        Stream<String> referenced = Stream.concat(
                        kind.drives(guest.config()).stream(),
                        kind.drives(Pending.of(guest).values()).stream())
                .filter(Drive::hasOwnVolume)
                .map(Drive::volid);
        Stream<String> others = kind.storages().volumes().stream()
                .filter(volume -> call.flag("destroy-unreferenced-disks")
                        && volume.content().equals(kind.either("images", "rootdir")))
                .map(Volume::volid);
        List<Volume> own = Stream.of(referenced, Snapshots.of(guest).memoryStates(), others)
                .flatMap(volids -> volids)
                .distinct()
                .flatMap(volid -> kind.storages().find(guest.node(), volid).stream())
                .filter(volume -> volume.owner() == guest.vmid())
                .toList();
        own.forEach(volume -> ApiError.failIf(
                kind.disks().hasLinkedClones(volume),
                "base volume '" + volume.volid() + "' is still in use by linked cloned"));
        for (Volume volume : own) {
            try {
                kind.disks().free(guest, volume.volid());
            } catch (ApiError e) {
                if (kind.type().equals("lxc")) {
                    throw e;
                }
                task.warn("Could not remove disk '" + volume.volid() + "', check manually: " + e.text());
            }
        }
        kind.cluster().part(Acl.class).forget("/vms/" + guest.vmid());
        if (call.flag("purge")) {
            kind.ties().purge(guest);
        }
        kind.guests().remove(guest.vmid());
    }
}
