package dev.purlin.proxmox.volume;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.needs.Storage;

@Doc("A disk that belongs to no guest, so that it outlives those that attach it.")
@ImportId("<node>/<volume ID>")
record Volume(
        @Doc("A node that has the storage.") @Key @Replaces String nodeName,

        @Doc("The storage.") @Key @Replaces @As(PropertyString.Part.class)
        String datastoreId,

        @Doc("The end of the volume's name: letters, digits, `-` and `_`.") @Key @Replaces @AutoName @As(Name.class)
        String name,

        @Doc("The size in GiB. It can only grow, and does so while it is attached.") @Range(min = 1, max = 1_048_576)
        int size,

        @Doc("The format; `subvol` is a ZFS dataset, for containers.")
        @Replaces
        @Default("raw")
        @OneOf({"raw", "qcow2", "subvol"})
        String fileFormat,

        @Doc("The guest ID in the volume's name, which no guest may have: it would take the volume with it.")
        @Key
        @Replaces
        @Default("999999999")
        @Range(min = 100, max = 999_999_999)
        int ownerId,

        @Doc("What a VM's disk takes as `pathInDatastore`.") @Output(stable = true)
        String pathInDatastore,

        @Doc("What a container's mount point takes as `volume`.") @Output(stable = true)
        String volumeId)
        implements Checked {
    public static final class Name implements Format {
        @Override
        public String canonical(String text) {
            if (!text.matches("[\\w-]{1,90}") || text.contains("cloudinit")) {
                throw new IllegalArgumentException(
                        "must be 1 to 90 letters, digits, - or _, without the word cloudinit");
            }
            return text;
        }
    }

    @Override
    public void check(Problems problems) {
        if (ownerId == Holder.ID) {
            problems.add("ownerId", "is the ID of the VM that holds volumes for a moment; choose another");
        }
    }

    boolean isDataset() {
        return fileFormat.equals("subvol");
    }

    /** Its name without the folder and the ending that a storage of files adds. */
    String stem() {
        return (isDataset() ? "subvol-" : "vm-") + ownerId + "-" + name;
    }

    Storage storage(Proxmox proxmox) {
        return new Storage(proxmox, nodeName, datastoreId);
    }
}
