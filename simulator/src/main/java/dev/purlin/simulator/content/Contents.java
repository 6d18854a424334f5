package dev.purlin.simulator.content;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The volumes on a storage: listing, describing and deleting them. */
public final class Contents {
    private static final List<Kind> COPIED_BY_HAND = List.of(Kind.SNIPPETS, Kind.BACKUP);

    private final Storages storages;
    private @Nullable BackupIndex index;
    private final Map<String, Path> mounts = new HashMap<>();

    Contents(Cluster cluster) {
        storages = cluster.part(Storages.class);
    }

    /** Places a file such as {@code local:iso/debian.iso} on a node, as copying it there would. */
    public void put(String node, String volid, long size) {
        String[] parts = volid.split("[:/]", 3);
        storages.put(Kind.of(parts[1]).orElseThrow().volume(node, parts[0], parts[2], size));
    }

    /**
     * Makes a real folder the path of a storage, for all its nodes, and allows snippets there. Snippets and backups,
     * which arrive without the API, are then the files in it. No other folder is ever read or written.
     */
    public void mount(String storage, Path folder) {
        ObjectNode section = storages.config().get(storage).put("path", folder.toString());
        if (!storages.holds(storage, "snippets")) {
            section.put("content", section.path("content").asText() + ",snippets");
        }
        mounts.put(storage, folder);
    }

    /** The volume, also if it is a file that has just been copied into a mounted folder. */
    public Optional<Volume> find(String node, String volid) {
        scan(node, volid.replaceFirst(":.*", ""));
        return storages.find(node, volid);
    }

    void register(Routes routes) {
        String content = ContentRoutes.STORAGE + "/content";
        routes.get(content)
                .needsAny(ContentRoutes.PERMISSIONS, ContentRoutes.READERS)
                .takes(Schema.of("vmid:pve-vmid content:content", ContentRoutes.FORMATS))
                .returns(this::list);
        routes.get(content + "/{volume...}").anyUser().returns(this::describe);
        routes.delete(content + "/{volume...}").anyUser().returns(this::delete);
    }

    private Stream<ObjectNode> list(Call call) {
        String storage = activate(call);
        return storages.volumes(call.node(), storage).stream()
                .filter(volume -> storages.holds(storage, volume.content()))
                .filter(volume -> call.find("content").orElse(volume.content()).equals(volume.content()))
                .filter(volume -> !call.has("vmid")
                        || volume.owner() == call.vmid()
                        || volume.content().matches("snippets|import"))
                .filter(volume -> isVisible(call, volume))
                .sorted(Comparator.comparing(Volume::volid, String.CASE_INSENSITIVE_ORDER))
                .map(this::entry);
    }

    private ObjectNode entry(Volume volume) {
        ObjectNode entry = Json.object(
                "volid", volume.volid(), "content", volume.content(), "format", volume.format(), "size", volume.size());
        if (volume.owner() != 0) {
            entry.put("vmid", volume.owner());
        }
        if (!storages.type(volume.storage()).matches("zfspool|rbd")) {
            entry.put("ctime", storages.created(volume));
        }
        if (storages.isFileBased(volume.storage()) && Kind.of(volume.content()).isEmpty()) {
            // A linked clone is named after its base, as in 100/base-100-disk-0.raw/101/vm-101-disk-0.qcow2.
            String base = volume.name().replaceFirst("/?\\d+/[^/]+$", "");
            entry.put("used", volume.size()).put("parent", base.isEmpty() ? null : "../" + base);
        }
        return entry.setAll(backups().listed(volume));
    }

    /** Proxmox silently leaves out what the caller may not see, and that includes every snippet for most callers. */
    private static boolean isVisible(Call call, Volume volume) {
        String storage = ContentRoutes.PERMISSIONS;
        String guest = "/vms/" + volume.owner();
        return call.can(storage, "Datastore.Allocate")
                || switch (volume.content()) {
                    case "iso", "vztmpl", "import" -> call.can(storage, ContentRoutes.READERS);
                    case "backup" ->
                        volume.owner() != 0
                                && call.can(storage, "Datastore.AllocateSpace")
                                && call.can(guest, "VM.Backup");
                    default ->
                        volume.owner() != 0
                                && call.can(storage, "Datastore.Audit")
                                && call.can(guest, "VM.Config.Disk");
                };
    }

    private ObjectNode describe(Call call) {
        String volid = volid(call);
        ApiError.failIf(
                volid.contains(":snippets/") && !call.can(ContentRoutes.PERMISSIONS, "Datastore.Allocate"),
                "missing privileges to access " + volid);
        Volume volume = storages.find(call.node(), volid)
                .orElseThrow(() -> ApiError.failure("volume_size_info on '" + volid + "' failed - no format"));
        ApiError.failIf(!isVisible(call, volume), "missing privileges to access " + volid);
        ApiError.failIf(
                volume.size() == 0 && !volume.format().equals("subvol"), "volume '" + volid + "' has size zero");
        boolean disk = volume.format().matches("qcow2|vmdk|subvol");
        return Json.object(
                        "path",
                        path(volume),
                        "size",
                        volume.size(),
                        "used",
                        volume.size(),
                        "format",
                        disk ? volume.format() : "raw")
                .setAll(backups().attributes(volume));
    }

    private String delete(Call call) {
        String volid = volid(call);
        Optional<Volume> found = storages.find(call.node(), volid);
        int owner = found.map(Volume::owner).orElse(0);
        if (owner != 0 && found.orElseThrow().content().equals("backup")) {
            call.need(ContentRoutes.PERMISSIONS, "Datastore.AllocateSpace");
            call.need("/vms/" + owner, "VM.Backup");
        } else {
            call.need(ContentRoutes.PERMISSIONS, "Datastore.Allocate");
        }
        return call.task("imgdel", (owner == 0 ? "" : owner + "@") + call.text("storage"), task -> {
            storages.find(call.node(), volid)
                    .ifPresentOrElse(this::remove, () -> task.log("disk image '" + volid + "' does not exist"));
            task.log("Removed volume '" + volid + "'");
        });
    }

    private void remove(Volume volume) {
        boolean byHand = isCopiedByHand(volume);
        backups().release(volume);
        storages.remove(volume);
        Path mount = mounts.get(volume.storage());
        if (mount != null && byHand) {
            ApiError.failIf(
                    !mount.resolve(FileText.ungarbled(relative(volume)))
                            .toFile()
                            .delete(),
                    "unlink '" + path(volume) + "' failed");
        }
    }

    private String volid(Call call) {
        String storage = activate(call);
        String[] parts = call.text("volume").split(":", 2);
        if (parts.length == 2 && !parts[0].equals(storage)) {
            throw ApiError.parameter("volume", "storage ID mismatch (" + parts[0] + " != " + storage + ")\n");
        }
        String name = parts[parts.length - 1];
        String[] file = name.split("/", 2);
        boolean parses = file.length == 2
                && (file[0].matches("\\d+")
                        || Kind.of(file[0])
                                .filter(kind -> kind.accepts(file[1]))
                                .isPresent());
        ApiError.failIf(
                storages.isFileBased(storage) && !parses, "unable to parse directory volume name '" + name + "'");
        return storage + ":" + name;
    }

    String path(Volume volume) {
        ObjectNode section = storages.config().get(volume.storage());
        if (storages.isFileBased(volume.storage())) {
            return section.path("path").asText("/mnt/pve/" + volume.storage()) + "/" + relative(volume);
        }
        return "/dev/"
                + section.path("vgname").asText("zvol/" + section.path("pool").asText()) + "/" + volume.name();
    }

    private static String relative(Volume volume) {
        return Kind.of(volume.content())
                .map(kind ->
                        kind.folder + volume.name().substring(kind.content().length()))
                .orElse("images/" + volume.name());
    }

    private boolean isCopiedByHand(Volume volume) {
        return !backups().made(volume)
                && Kind.of(volume.content()).filter(COPIED_BY_HAND::contains).isPresent();
    }

    private String activate(Call call) {
        String storage = call.text("storage");
        storages.activate(call.node(), storage);
        scan(call.node(), storage);
        return storage;
    }

    private void scan(String node, String storage) {
        Path mount = mounts.get(storage);
        if (mount != null) {
            storages.volumes(node, storage).stream()
                    .filter(this::isCopiedByHand)
                    .forEach(storages::remove);
            for (Kind kind : COPIED_BY_HAND) {
                Stream.ofNullable(mount.resolve(kind.folder).toFile().listFiles())
                        .flatMap(Stream::of)
                        .filter(file -> file.isFile() && kind.accepts(file.getName()))
                        .forEach(file -> storages.put(
                                kind.volume(node, storage, FileText.garbled(file.getName()), file.length())));
            }
        }
    }

    /** Backups are made of guests, which need volumes, so their family introduces itself here. */
    public void describeBackupsWith(BackupIndex source) {
        index = source;
    }

    private BackupIndex backups() {
        return Objects.requireNonNull(index);
    }
}
