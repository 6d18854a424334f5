package dev.purlin.simulator.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Sections;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The sections of {@code storage.cfg}, and the volumes on each storage. */
public final class Storages {
    public static final long CAPACITY = 1L << 40;

    static final String NO_CONTENT = "unknown vtype 'none'";
    private static final Set<String> ALWAYS_SHARED = Set.of("nfs", "cifs", "pbs", "rbd", "cephfs", "iscsi");
    private static final Set<String> FILE_BASED = Set.of("dir", "nfs", "cifs", "cephfs", "btrfs");

    private final Sections config = new Sections("storage '%s' does not exist");
    private final List<Volume> volumes = new ArrayList<>();

    private final Map<List<String>, Long> created = new HashMap<>();
    private final Cluster cluster;

    Storages(Cluster cluster) {
        this.cluster = cluster;
        config.put("local", Json.object("type", "dir", "path", "/var/lib/vz", "content", "backup,import,iso,vztmpl"));
        config.put(
                "local-lvm",
                Json.object("type", "lvmthin", "vgname", "pve", "thinpool", "data", "content", "images,rootdir"));
    }

    public Sections config() {
        return config;
    }

    /** The storage's section, if it is enabled and meant for the node; otherwise a 500. */
    public ObjectNode on(String node, String storage) {
        ObjectNode section = config.get(storage);
        ApiError.failIf(section.path("disable").asInt() == 1, "storage '" + storage + "' is disabled");
        ApiError.failIf(
                !nodes(storage).contains(node), "storage '" + storage + "' is not available on node '" + node + "'");
        return section;
    }

    /** Whether the storage can be activated, which a directory for no content cannot. */
    public boolean works(String storage) {
        return !(isFileBased(storage) && holds(storage, "none"));
    }

    /** Fails as {@link #on} does, and if the storage does not work. */
    public void activate(String node, String storage) {
        on(node, storage);
        ApiError.failIf(!works(storage), NO_CONTENT);
    }

    public List<String> nodes(String storage) {
        List<String> listed = Json.list(config.get(storage).path("nodes"));
        return listed.isEmpty() ? Cluster.NODES : listed;
    }

    public boolean isShared(String storage) {
        return ALWAYS_SHARED.contains(type(storage))
                || config.get(storage).path("shared").asInt() == 1;
    }

    public boolean isFileBased(String storage) {
        return FILE_BASED.contains(type(storage));
    }

    public boolean holds(String storage, String content) {
        return Json.list(config.get(storage).path("content")).contains(content);
    }

    public String type(String storage) {
        return config.get(storage).path("type").asText();
    }

    /** Every volume in the cluster. */
    public List<Volume> volumes() {
        return List.copyOf(volumes);
    }

    /** The volumes that a node sees on a storage. */
    public List<Volume> volumes(String node, String storage) {
        return volumes.stream()
                .filter(volume -> volume.storage().equals(storage))
                .filter(volume -> volume.node().isEmpty() || volume.node().equals(node))
                .toList();
    }

    public Optional<Volume> find(String node, String volid) {
        return volumes(node, volid.replaceFirst(":.*", "")).stream()
                .filter(volume -> volume.volid().equals(volid))
                .findFirst();
    }

    /** Stores a volume in place of any with its ID, and returns it as stored: without a node on a shared storage. */
    public Volume put(Volume volume) {
        find(volume.node(), volume.volid()).ifPresent(volumes::remove);
        String node = isShared(volume.storage()) ? "" : volume.node();
        var stored = new Volume(
                node,
                volume.storage(),
                volume.name(),
                volume.content(),
                volume.format(),
                volume.size(),
                volume.owner());
        volumes.add(stored);
        created.put(List.of(node, stored.volid()), cluster.now());
        return stored;
    }

    /** When the volume was last stored, in seconds since 1970. */
    public long created(Volume volume) {
        return created.getOrDefault(List.of(volume.node(), volume.volid()), 0L);
    }

    public void remove(Volume volume) {
        volumes.remove(volume);
    }

    /** A thin pool promises more than it has. */
    public void requireRoom(String node, String storage, long more) {
        ApiError.failIf(
                !type(storage).equals("lvmthin") && used(node, storage) + more > CAPACITY,
                "not enough free space on storage '" + storage + "'");
    }

    /** A new disk for a guest, under the first free name. The format is raw, qcow2, vmdk or subvol. */
    public Volume allocate(String node, String storage, int owner, String content, String format, long size) {
        on(node, storage);
        boolean files = isFileBased(storage);
        boolean subvolume = format.equals("subvol");
        ApiError.failIf(!files && !subvolume && !format.equals("raw"), "unsupported format '" + format + "'");
        requireRoom(node, storage, size);
        Set<String> taken = volumes(node, storage).stream()
                .filter(volume -> volume.owner() == owner)
                .map(volume -> volume.name().replaceFirst(".*-disk-(\\d+).*", "$1"))
                .collect(Collectors.toSet());
        int index = 0;
        while (taken.contains(Integer.toString(index))) {
            index++;
        }
        String name = (subvolume ? "subvol-" : "vm-") + owner + "-disk-" + index;
        return put(new Volume(
                node, storage, files ? owner + "/" + name + "." + format : name, content, format, size, owner));
    }

    public long used(String node, String storage) {
        return volumes(node, storage).stream().mapToLong(Volume::size).sum();
    }

    /** Its entry in {@code /cluster/resources} and in a pool. */
    public ObjectNode summary(String node, String storage) {
        return Json.object(
                "id",
                "storage/" + node + "/" + storage,
                "type",
                "storage",
                "node",
                node,
                "storage",
                storage,
                "status",
                "available",
                "plugintype",
                type(storage),
                "content",
                config.get(storage).get("content"),
                "shared",
                isShared(storage),
                "disk",
                used(node, storage),
                "maxdisk",
                CAPACITY);
    }
}
