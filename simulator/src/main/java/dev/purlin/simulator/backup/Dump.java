package dev.purlin.simulator.backup;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.guest.Kind;
import dev.purlin.simulator.guest.Power;
import dev.purlin.simulator.guest.Ties;
import dev.purlin.simulator.jobs.NotesTemplate;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One run of {@code vzdump}. A guest that fails does not stop the others, and only the log says why it did. */
final class Dump {
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{([^\\s{}]+)}}");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Map<String, String> ENDINGS =
            Map.of("1", ".lzo", "lzo", ".lzo", "gzip", ".gz", "zstd", ".zst");
    private static final long SIZE = 1 << 20;

    private final Call call;
    private final Cluster cluster;
    private final Storages storages;
    private final Backups backups;
    private final String storage;

    Dump(Call call) {
        this.call = call;
        cluster = call.cluster();
        storages = cluster.part(Storages.class);
        backups = cluster.part(Backups.class);
        storage = call.find("storage").orElse("local");
    }

    /** The UPID, or {@code OK} if all the guests are on other nodes. */
    String start() {
        if (call.has(Retention.KEY)) {
            call.need("/storage/" + storage, "Datastore.Allocate");
        }
        if (Stream.of("bwlimit", "ionice", "performance").anyMatch(call::has)) {
            call.need("/", "Sys.Modify");
        }
        NotesTemplate.check(call.text("notes-template"));
        List<Integer> vmids = chosen();
        if (vmids.isEmpty() && !isAll()) {
            return "OK";
        }
        call.need("/storage/" + storage, "Datastore.AllocateSpace");
        return call.task("vzdump", vmids.size() == 1 ? vmids.get(0) : "", task -> run(vmids, task));
    }

    static void checkStorage(Storages storages, String storage) {
        ApiError.failIf(
                !storages.holds(storage, "backup"),
                "can't use storage '" + storage + "' for backups - wrong content type");
    }

    private boolean isAll() {
        return call.flag("all") || (call.has("exclude") && !call.has("pool"));
    }

    /** Those on this node, and those that are nowhere. */
    private List<Integer> chosen() {
        for (String other : List.of("all", "exclude", "pool")) {
            if (call.has("vmid") && !call.text(other).matches("0?")) {
                throw ApiError.parameter(other, "option conflicts with option 'vmid'");
            }
        }
        if (!isAll() && !call.has("pool") && call.list("vmid").isEmpty()) {
            throw ApiError.parameter("vmid", "property is missing");
        }
        Guests guests = cluster.part(Guests.class);
        Stream<Integer> named = call.has("vmid")
                ? call.list("vmid").stream().map(Integer::valueOf)
                : guests.all().stream()
                        .filter(guest -> call.has("pool")
                                ? guest.pool().equals(call.find("pool"))
                                : !call.list("exclude").contains(Integer.toString(guest.vmid())))
                        .map(Guest::vmid);
        return named.filter(vmid ->
                        guests.find(vmid).map(Guest::node).orElse(call.node()).equals(call.node()))
                .sorted()
                .toList();
    }

    private void run(List<Integer> vmids, Task task) {
        var faults = new ArrayList<String>();
        attempt(() -> storages.activate(call.node(), storage))
                .ifPresent(fault -> faults.add("could not activate storage '" + storage + "': " + fault));
        attempt(() -> checkStorage(storages, storage))
                .ifPresent(fault -> faults.add("could not get storage information for '" + storage + "': " + fault));
        ApiError.failIf(!faults.isEmpty(), String.join("\n", faults));
        if (!isAll()) {
            vmids.forEach(vmid -> call.need("/vms/" + vmid, "VM.Backup"));
        }
        for (int vmid : vmids) {
            if (call.can("/vms/" + vmid, "VM.Backup")) {
                attempt(() -> save(vmid, task)).ifPresent(fault -> {
                    task.log("ERROR: Backup of VM " + vmid + " failed - " + fault);
                    faults.add(fault);
                });
            }
        }
        ApiError.failIf(!faults.isEmpty(), "job errors");
    }

    private void save(int vmid, Task task) {
        Guest guest =
                ApiError.found(cluster.part(Guests.class).find(vmid).orElse(null), "unable to find VM '" + vmid + "'");
        Kind kind = cluster.part(Ties.class).kind(guest);
        boolean stops = call.text("mode").equals("stop");
        ApiError.failIf(
                stops && kind.ties().ha().wantsStarted(guest),
                "Cannot execute a backup with stop mode on a HA managed and enabled Service."
                        + " Use snapshot mode or disable the Service.");
        var retention = new Retention(
                cluster,
                call.find(Retention.KEY)
                        .orElse(storages.config()
                                .get(storage)
                                .path(Retention.KEY)
                                .asText()));
        checkRoom(guest, retention.limit());
        kind.locked(vmid, 10, () -> {
            guest.checkUnlocked();
            boolean restarts = stops && guest.running();
            if (restarts) {
                new Power(kind).stop(guest);
            }
            Volume volume = backups.add(newVolume(guest), Archive.of(kind, guest));
            task.log("INFO: creating vzdump archive '" + path(volume) + "'");
            backups.setNotes(volume, notes(guest));
            backups.protect(call, volume, call.flag("protected"));
            if (restarts) {
                new Power(kind).start(guest);
            }
        });
        if (call.flag("remove", true)) {
            retention.prune(earlier(guest), task);
        }
        task.log("INFO: Finished Backup of VM " + vmid + " (00:00:01)");
    }

    private void checkRoom(Guest guest, int limit) {
        if (call.flag("protected")) {
            backups.checkMayProtect(call, storage, guest.vmid());
        } else if (limit > 0 && !call.flag("remove", true)) {
            ApiError.failIf(
                    earlier(guest).stream()
                                    .filter(volume -> !backups.isProtected(volume))
                                    .count()
                            >= limit,
                    "There is a max backup limit of " + limit + " enforced by the target storage or the vzdump"
                            + " parameters. Either increase the limit or delete old backups.");
        }
    }

    private List<Volume> earlier(Guest guest) {
        return backups.on(call.node(), storage).stream()
                .filter(volume -> volume.owner() == guest.vmid())
                .filter(volume -> Backups.name(volume)
                        .map(Backups.Name::type)
                        .orElse(guest.type())
                        .equals(guest.type()))
                .toList();
    }

    /** A real backup takes longer than a second, so no two of one guest have the same time in their names. */
    private Volume newVolume(Guest guest) {
        Instant time = Instant.ofEpochSecond(earlier(guest).stream()
                .flatMap(volume -> Backups.name(volume).stream())
                .mapToLong(name -> name.time() + 1)
                .reduce(cluster.now(), Math::max));
        String kind = guest.isVm() ? "vm" : "ct";
        String format = isOnServer()
                ? "pbs-" + kind
                : (guest.isVm() ? "vma" : "tar") + ENDINGS.getOrDefault(call.text("compress"), "");
        String name = isOnServer()
                ? kind + "/" + guest.vmid() + "/" + time
                : "vzdump-" + guest.type() + "-" + guest.vmid() + "-" + Backups.FILE_TIME.format(time) + "." + format;
        return new Volume(call.node(), storage, "backup/" + name, "backup", format, SIZE, guest.vmid());
    }

    private boolean isOnServer() {
        return storages.type(storage).equals("pbs");
    }

    private String path(Volume volume) {
        return volume.name().replace("backup/", isOnServer() ? "" : folder(storages, storage) + "/");
    }

    static String folder(Storages storages, String storage) {
        return storages.config().get(storage).path("path").asText("/mnt/pve/" + storage) + "/dump";
    }

    private String notes(Guest guest) {
        Map<String, String> values = Map.of(
                "cluster", Cluster.NAME,
                "guestname", guest.summary().path("name").asText(),
                "node", guest.node(),
                "vmid", Integer.toString(guest.vmid()));
        String text = ESCAPE.matcher(call.text("notes-template"))
                .replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "\\\\");
        return VARIABLE.matcher(text)
                .replaceAll(name -> Matcher.quoteReplacement(values.getOrDefault(name.group(1), "")));
    }

    private static Optional<String> attempt(Runnable step) {
        try {
            step.run();
            return Optional.empty();
        } catch (ApiError e) {
            return Optional.of(e.text());
        }
    }
}
