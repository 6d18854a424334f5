package dev.purlin.simulator.guest;

import dev.purlin.simulator.content.Contents;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What guests do to volumes, by the rules of each kind of storage. */
public final class Disks {

    private static final Pattern FILE = Pattern.compile(
            "\\d+/.+|iso/[^/]+\\.(?i:iso|img)|vztmpl/[^/]+\\.(?i:tar(\\.(gz|xz|zst|bz2))?)|(backup|snippets|import)/.+");

    private final Storages storages;
    private final Locks locks;
    private final Contents contents;

    Disks(Cluster cluster) {
        storages = cluster.part(Storages.class);
        locks = cluster.part(Locks.class);
        contents = cluster.part(Contents.class);
    }

    public Volume get(String node, String volid) {
        storages.on(node, volid.replaceFirst(":.*", ""));
        return ApiError.found(contents.find(node, volid).orElse(null), "volume '" + volid + "' does not exist");
    }

    /** The ID of the guest that a volume's name says it belongs to, or 0. */
    public static int owner(String volid) {
        Matcher name = Pattern.compile("[^/].*[:/](?:vm|base|subvol|basevol)-(\\d+)-[^/]+")
                .matcher(volid);
        return name.matches() ? Integer.parseInt(name.group(1)) : 0;
    }

    /** The type of content that a volume's name says it is. Fails if there is no such storage. */
    public String content(String volid) {
        String[] parts = volid.split(":", 2);
        ApiError.failIf(parts.length < 2, "unable to parse volume ID '" + volid + "'");
        if (!storages.isFileBased(parts[0]) && !storages.type(parts[0]).equals("pbs")) {
            return "images";
        }
        Matcher name = FILE.matcher(parts[1]);
        ApiError.failIf(!name.matches(), "unable to parse directory volume name '" + parts[1] + "'");
        return Character.isDigit(parts[1].charAt(0)) ? "images" : parts[1].substring(0, parts[1].indexOf('/'));
    }

    /** Fails unless the volume is of this type of content, and the caller may read it. */
    public void checkAccess(Call call, String volid, String content) {
        ApiError.failIf(
                !volid.startsWith("/") && !content(volid).equals(content),
                "unable to use volume " + volid + " - content type needs to be '" + content + "'");
        checkAccess(call, volid);
    }

    /** Fails unless the caller may attach or read the volume or host path. */
    public void checkAccess(Call call, String volid) {
        if (volid.startsWith("/")) {
            ApiError.failIf(!call.caller().isRoot(), "Only root can pass arbitrary filesystem paths.");
            return;
        }
        String content = content(volid);
        String storage = "/storage/" + volid.replaceFirst(":.*", "");
        int owner = content.equals("backup")
                ? contents.find(call.node(), volid).map(Volume::owner).orElse(0)
                : owner(volid);
        if (call.can(storage, "Datastore.Allocate") || (owner != 0 && owner == call.vmid())) {
            return;
        } else if (content.matches("iso|vztmpl|import")) {
            call.needAny(storage, "Datastore.AllocateSpace", "Datastore.Audit");
            return;
        }
        ApiError.failIf(owner == 0, "missing privileges to access " + volid);
        call.need(storage, content.equals("backup") ? "Datastore.AllocateSpace" : "Datastore.Audit");
        call.need("/vms/" + owner, content.equals("backup") ? "VM.Backup" : "VM.Config.Disk");
    }

    public Volume allocate(Guest guest, String storage, String format, long size) {
        storages.on(guest.node(), storage);
        String content = guest.type().equals("qemu") ? "images" : "rootdir";
        return locked(storage, () -> storages.allocate(guest.node(), storage, guest.vmid(), content, format, size));
    }

    /** A container's volume is a subvolume on ZFS, and on a directory when it has no size. */
    public Volume allocateFilesystem(Guest guest, String storage, long size) {
        boolean subvolume = storages.type(storage).equals("zfspool") || (size == 0 && storages.isFileBased(storage));
        return allocate(guest, storage, subvolume ? "subvol" : "raw", size);
    }

    public Volume allocateCloudInit(Guest guest, String storage, String format) {
        storages.on(guest.node(), storage);
        boolean files = storages.isFileBased(storage);
        String chosen = !files ? "raw" : format.isEmpty() ? "qcow2" : format;
        String plain = "vm-" + guest.vmid() + "-cloudinit";
        String name = files ? guest.vmid() + "/" + plain + "." + chosen : plain;
        ApiError.failIf(
                storages.find(guest.node(), storage + ":" + name).isPresent(),
                "disk image '" + name + "' already exists");
        return locked(
                storage,
                () -> storages.put(new Volume(guest.node(), storage, name, "images", chosen, 4 << 20, guest.vmid())));
    }

    /** A full copy, in the wanted format or else the source's, as far as the storage supports it. */
    public Volume copy(Volume source, Guest owner, String storage, String format) {
        if (owner.type().equals("lxc")) {
            return allocateFilesystem(owner, storage, source.size());
        }
        String wanted = format.isEmpty() ? source.format() : format;
        if (source.name().contains("cloudinit")) {
            return allocateCloudInit(owner, storage, wanted);
        }
        return allocate(owner, storage, storages.isFileBased(storage) ? wanted : "raw", source.size());
    }

    /** A linked clone. Except on thin LVM, its name begins with that of its base. */
    public Volume link(Volume base, Guest owner) {
        String format = storages.isFileBased(base.storage()) ? "qcow2" : base.format();
        Volume clone = allocate(owner, base.storage(), format, base.size());
        return storages.type(base.storage()).equals("lvmthin")
                ? clone
                : rename(clone, base.name() + "/" + clone.name());
    }

    public boolean canBeBase(String storage) {
        return !Set.of("lvm", "iscsi").contains(storages.type(storage));
    }

    public Volume makeBase(Volume volume) {
        String name = volume.name()
                .replaceFirst("(^|/)vm-([^/]+)$", "$1base-$2")
                .replaceFirst("(^|/)subvol-([^/]+)$", "$1basevol-$2");
        return canBeBase(volume.storage()) ? rename(volume, name) : volume;
    }

    public boolean hasLinkedClones(Volume base) {
        return storages.volumes(base.node(), base.storage()).stream()
                .anyMatch(other -> other.name().startsWith(base.name() + "/"));
    }

    public Volume resize(Volume volume, long size) {
        ApiError.failIf(volume.format().equals("vmdk"), "can't resize this image format");
        storages.requireRoom(volume.node(), volume.storage(), size - volume.size());
        return storages.put(volume.resized(size));
    }

    /** Gives a volume to another guest, under a name of that guest's. */
    public Volume reassign(Volume volume, Guest owner) {
        storages.remove(volume);
        return allocate(owner, volume.storage(), volume.format(), volume.size());
    }

    /** Destroys the volume if it is the guest's own. */
    public void free(Guest guest, String volid) {
        storages.find(guest.node(), volid)
                .filter(volume -> volume.owner() == guest.vmid())
                .ifPresent(volume -> {
                    ApiError.failIf(
                            hasLinkedClones(volume),
                            "base volume '" + volume.name() + "' is still in use by linked clones");
                    locked(volume.storage(), () -> {
                        storages.remove(volume);
                        return volume;
                    });
                });
    }

    /** Runs the body, and removes the volumes that it made for the guest if it fails. */
    public void allOrNone(Guest guest, Runnable body) {
        List<Volume> before = storages.volumes();
        try {
            body.run();
        } catch (ApiError e) {
            storages.volumes().stream()
                    .filter(volume -> volume.owner() == guest.vmid() && !before.contains(volume))
                    .forEach(storages::remove);
            throw e;
        }
    }

    /** Takes a local volume to another node, under the same name where that is free and fits the storage. */
    Volume transfer(Volume volume, Guest guest, String storage) {
        storages.remove(volume);
        if (!storage.equals(volume.storage())
                || storages.find(guest.node(), volume.volid()).isPresent()) {
            return copy(volume, guest, storage, "");
        }
        return storages.put(new Volume(
                guest.node(),
                storage,
                volume.name(),
                volume.content(),
                volume.format(),
                volume.size(),
                volume.owner()));
    }

    private Volume rename(Volume volume, String name) {
        storages.remove(volume);
        return storages.put(new Volume(
                volume.node(),
                volume.storage(),
                name,
                volume.content(),
                volume.format(),
                volume.size(),
                volume.owner()));
    }

    private Volume locked(String storage, Supplier<Volume> body) {
        var result = new ArrayList<Volume>();
        if (storages.isShared(storage)) {
            locks.cluster("storage-" + storage, () -> result.add(body.get()));
        } else {
            locks.file("/var/lock/pve-manager/pve-storage-" + storage, 10, () -> result.add(body.get()));
        }
        return result.get(0);
    }
}
