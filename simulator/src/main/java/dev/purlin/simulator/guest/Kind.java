package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Virtual machines or containers: what differs between the two, and the steps that their routes share. */
public abstract class Kind {
    private final Cluster cluster;
    private final String type;

    protected Kind(Cluster cluster, String type) {
        this.cluster = cluster;
        this.type = type;
    }

    /** The schema of a key's property string, if the key holds a volume. */
    protected abstract Optional<Schema> driveSchema(String key);

    /** Applies the pending changes to a stopped guest. Those that fail stay pending, and are returned with why. */
    public abstract Map<String, String> applyPending(Guest guest);

    /** Fails if the guest cannot start, and otherwise does what a start does besides running it. */
    protected abstract void prepareStart(Guest guest);

    /** A configuration as the API shows it. Only the description is escaped in its file. */
    public final ObjectNode shown(ObjectNode config) {
        List<String> unescaped = Json.keys(config).stream()
                .filter(key -> config.get(key).isTextual() && !key.matches("description|cipassword"))
                .toList();
        if (unescaped.stream().anyMatch(key -> FileText.isWide(config.get(key).asText()))) {
            unescaped.forEach(
                    key -> config.put(key, FileText.garbled(config.get(key).asText())));
        }
        return parsed(config);
    }

    /** A configuration as this kind's parser reads it back. */
    protected abstract ObjectNode parsed(ObjectNode config);

    /** What {@code status/current} tells of this kind alone. */
    protected ObjectNode details(Guest guest) {
        return Json.object();
    }

    /** The devices that tie a guest to its node. */
    protected LocalDevices localDevices(Guest guest) {
        return new LocalDevices(List.of(), List.of());
    }

    public final Cluster cluster() {
        return cluster;
    }

    public final Disks disks() {
        return cluster.part(Disks.class);
    }

    public final Storages storages() {
        return cluster.part(Storages.class);
    }

    public final Guests guests() {
        return cluster.part(Guests.class);
    }

    public final Ties ties() {
        return cluster.part(Ties.class);
    }

    public final String type() {
        return type;
    }

    /** The first for virtual machines, the second for containers. */
    public final String either(String vm, String container) {
        return type.equals("qemu") ? vm : container;
    }

    /** The path of a route below one guest. */
    public final String path(String rest) {
        return "/nodes/{node}/" + type + "/{vmid}" + rest;
    }

    public final Guest guest(Call call) {
        return guests().get(call, type);
    }

    /** The call's guest, for a handler that first asks whether it runs. That words a missing machine otherwise. */
    public final Guest probed(Call call) {
        ApiError.failIf(
                type.equals("qemu") && find(call).isEmpty(),
                "unable to find configuration file for VM " + call.vmid() + " on node '" + call.node() + "'");
        return guest(call);
    }

    public final Optional<Guest> find(Call call) {
        return guests().find(call.vmid())
                .filter(guest ->
                        guest.node().equals(call.node()) && guest.type().equals(type));
    }

    /** The call's guest, unless its configuration has a {@code lock} key that the call does not skip. */
    public final Guest unlocked(Call call) {
        Guest guest = guest(call);
        if (!Checks.rootOption(call, "skiplock")) {
            guest.checkUnlocked();
        }
        return guest;
    }

    /** Runs the body under the file lock of a guest's configuration, whether or not the guest exists. */
    public final void locked(int vmid, int waitSeconds, Runnable body) {
        cluster.part(Locks.class).file(new Guest(vmid, type, "").lockFile(), waitSeconds, body);
    }

    /** Starts a task that holds the file lock of the call's guest. */
    public final String lockedTask(Call call, String taskType, Consumer<Task> body) {
        return call.task(taskType, call.vmid(), task -> locked(call.vmid(), 10, () -> body.accept(task)));
    }

    /** Starts such a task on the guest's node, as a service of the cluster does. */
    public final String rootTask(Guest guest, String taskType, Consumer<Task> body) {
        return cluster.part(Tasks.class)
                .start(
                        guest.node(),
                        taskType,
                        Integer.toString(guest.vmid()),
                        Caller.ROOT,
                        task -> locked(guest.vmid(), 10, () -> body.accept(task)));
    }

    /** Takes the ID of the call's guest if there is none, or else that guest if the call may overwrite it. */
    public final Guest claimOrOverwrite(Call call) {
        if (!call.flag("force") || find(call).isEmpty()) {
            return claim(call.node(), call.vmid());
        }
        locked(call.vmid(), 5, () -> unlocked(call).config().put("lock", "create"));
        return guest(call);
    }

    /** Takes an ID for a guest that is yet to be made. */
    public final Guest claim(String node, int vmid) {
        locked(vmid, 5, () -> guests().create(node, type, vmid).config().put("lock", "create"));
        return guests().get(node, type, vmid);
    }

    public final boolean isDrive(String key) {
        return driveSchema(key).isPresent();
    }

    public final Drive drive(String key, JsonNode config) {
        return new Drive(key, driveSchema(key).orElseThrow(), config.path(key).asText());
    }

    /** In the order of their keys, unused ones included. */
    public final List<Drive> drives(JsonNode config) {
        return Json.keys(config).stream()
                .sorted()
                .filter(this::isDrive)
                .map(key -> drive(key, config))
                .toList();
    }

    /** The disks and mount points that are attached, without CD drives. */
    public final List<Drive> attached(JsonNode config) {
        return drives(config).stream()
                .filter(drive -> !drive.isUnused() && !drive.isCd())
                .toList();
    }

    public final void addUnused(Guest guest, String volid) {
        ObjectNode config = guest.config();
        if (drives(config).stream()
                .noneMatch(drive -> drive.isUnused() && drive.volid().equals(volid))) {
            int free = IntStream.range(0, 256)
                    .filter(i -> !config.has("unused" + i))
                    .findFirst()
                    .orElseThrow();
            config.put("unused" + free, volid);
        }
    }

    /** Forgets the unused entries of volumes that are attached, as writing the file does. */
    public final void dropAttachedUnused(Guest guest) {
        Set<String> attached = Stream.concat(
                        drives(guest.config()).stream(),
                        drives(Pending.of(guest).values()).stream())
                .filter(drive -> !drive.isUnused())
                .map(Drive::volid)
                .collect(Collectors.toSet());
        drives(guest.config()).stream()
                .filter(drive -> drive.isUnused() && attached.contains(drive.volid()))
                .forEach(drive -> guest.config().remove(drive.key()));
    }

    /** Turns the volumes of a template into base volumes. */
    public final void makeBases(Guest guest) {
        for (Drive drive : drives(guest.config())) {
            if (drive.hasOwnVolume() && !drive.isCd() && !drive.isUnused()) {
                Volume base = disks().makeBase(disks().get(guest.node(), drive.volid()));
                guest.config().put(drive.key(), drive.at(base.volid()).print());
            }
        }
    }
}
