package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.storage.Volume;

/** What a storage can do with a volume. */
public enum Feature {
    SNAPSHOT,
    /** Making a linked clone. */
    CLONE,
    COPY;

    /** Whether it can do so with the drive's volume, or with a snapshot of that. */
    public boolean offered(Kind kind, Guest guest, Drive drive, boolean ofSnapshot) {
        if (drive.isHostPath()) {
            return false;
        }
        Volume volume = kind.disks().get(guest.node(), drive.volid());
        String type = kind.storages().type(volume.storage());
        boolean base = volume.name().matches("(\\d+/)?base(vol)?-[^/]+");
        boolean snapshots = volume.format().equals("qcow2") || type.matches("lvmthin|zfspool|rbd|btrfs");
        boolean files = kind.storages().isFileBased(volume.storage());
        return switch (this) {
            case SNAPSHOT -> snapshots && !base;
            case CLONE -> ofSnapshot ? type.matches("lvmthin|rbd|btrfs") : base && (guest.isVm() || !files);
            // A container's subvolume on ZFS is copied from its mounted snapshot.
            case COPY -> !ofSnapshot || (snapshots && !(type.equals("zfspool") && guest.isVm()));
        };
    }

    public boolean offeredForAll(Kind kind, Guest guest, JsonNode config, boolean ofSnapshot) {
        return kind.attached(config).stream().allMatch(drive -> offered(kind, guest, drive, ofSnapshot));
    }
}
