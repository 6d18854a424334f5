package dev.purlin.simulator.snapshot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Feature;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Kind;
import dev.purlin.simulator.guest.Pending;
import dev.purlin.simulator.guest.Power;
import dev.purlin.simulator.guest.Snapshots;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The routes of snapshots, which work alike for both kinds of guest. */
public final class SnapshotRoutes {
    private static final String ONE = "/snapshot/{snapname}";
    private static final String NAME = "snapname!:" + Snapshots.NAME;

    private final Kind kind;

    public SnapshotRoutes(Kind kind) {
        this.kind = kind;
    }

    public void register(Routes routes) {
        routes.get(kind.path("/snapshot")).needs("/vms/{vmid}", "VM.Audit").returns(call -> list(kind.guest(call)));
        routes.post(kind.path("/snapshot"))
                .needs("/vms/{vmid}", "VM.Snapshot")
                .takes(NAME + " description " + kind.either("vmstate:bool", ""))
                .returns(this::create);
        routes.delete(kind.path(ONE))
                .needs("/vms/{vmid}", "VM.Snapshot")
                .takes(NAME + " force:bool")
                .returns(call -> task(call, "delsnapshot", History::delete));
        routes.get(kind.path(ONE + "/config"))
                .needsAny("/vms/{vmid}", "VM.Snapshot", "VM.Snapshot.Rollback", "VM.Audit")
                .takes(NAME)
                .returns(call -> kind.shown(named(call, kind.guest(call)).deepCopy()));
        routes.put(kind.path(ONE + "/config"))
                .needs("/vms/{vmid}", "VM.Snapshot")
                .takes(NAME + " description")
                .does(call -> call.find("description")
                        .ifPresent(text -> kind.locked(
                                call.vmid(),
                                10,
                                () -> named(call, kind.unlocked(call)).put("description", text))));
        routes.post(kind.path(ONE + "/rollback"))
                .needsAny("/vms/{vmid}", "VM.Snapshot", "VM.Snapshot.Rollback")
                .takes(NAME + " start:bool")
                .returns(this::rollBack);
        routes.get(kind.path("/feature"))
                .needs("/vms/{vmid}", "VM.Audit")
                .takes("feature!:snapshot|clone|copy snapname:" + Snapshots.NAME)
                .returns(this::feature);
    }

    private Stream<ObjectNode> list(Guest guest) {
        Stream<ObjectNode> taken = Snapshots.of(guest).all().entrySet().stream().map(entry -> {
            ObjectNode config = kind.shown(entry.getValue().config().deepCopy());
            return Json.object(
                    "name", entry.getKey(),
                    "description", config.path("description").asText(),
                    "snaptime", config.get("snaptime"),
                    "parent", config.get("parent"),
                    "vmstate", guest.isVm() ? config.has("vmstate") : null);
        });
        ObjectNode current = Json.object(
                "name", "current",
                "description", "You are here!",
                "digest", Pending.of(guest).digest(),
                "running", guest.running(),
                "parent", guest.config().get("parent"));
        return Stream.concat(taken, Stream.of(current));
    }

    private String create(Call call) {
        String name = call.text("snapname");
        ApiError.failIf(
                name.matches(kind.either("current|(?i)pending", "current|vzdump")),
                "unable to use snapshot name '" + name.toLowerCase(Locale.ROOT) + "' (reserved name)");
        if (kind.type().equals("qemu")) {
            kind.guest(call);
        }
        return task(
                call,
                "snapshot",
                (history, ignored) -> history.take(name, call.text("description"), call.flag("vmstate")));
    }

    private String rollBack(Call call) {
        if (call.flag("start")) {
            call.need("/vms/{vmid}", "VM.PowerMgmt");
        }
        return task(call, "rollback", (history, name) -> {
            history.rollBack(name);
            if (call.flag("start") && !kind.guest(call).running()) {
                new Power(kind).requestStart(call);
            }
        });
    }

    private ObjectNode feature(Call call) {
        Guest guest = kind.probed(call);
        ObjectNode config = Snapshots.source(call, guest);
        boolean offered = Feature.valueOf(call.text("feature").toUpperCase(Locale.ROOT))
                .offeredForAll(kind, guest, config, call.has("snapname"));
        Stream<String> nodes = Cluster.NODES.stream()
                .filter(node -> kind.drives(config).stream()
                        .filter(drive -> !drive.isUnused() && !drive.storage().isEmpty())
                        .map(Drive::storage)
                        .allMatch(storage -> kind.storages().nodes(storage).contains(node)
                                && (kind.storages().isShared(storage) || node.equals(guest.node()))));
        return Json.object("hasFeature", offered, "nodes", guest.isVm() ? nodes : null);
    }

    private static ObjectNode named(Call call, Guest guest) {
        return Snapshots.of(guest).get(call.text("snapname")).config();
    }

    private String task(Call call, String action, BiConsumer<History, String> body) {
        return kind.lockedTask(
                call,
                kind.either("qm", "vz") + action,
                task -> body.accept(new History(kind, kind.guest(call)), call.text("snapname")));
    }
}
