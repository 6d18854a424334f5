package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Backing;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import dev.purlin.proxmox.vm.config.WantedValues;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A disk of a {@code VmLegacy}. */
public record Disk(
        @Doc("The disk's slot, such as `scsi0`, by which it is matched.")
        @Named("interface")
        @Key
        @As(Forms.DiskSlot.class)
        String slot,

        @Doc("The storage; a change moves the disk. Empty for a path on the host.")
        @Default("local-lvm")
        @As(PropertyString.Part.class)
        @Shared
        String datastoreId,

        @Doc("An existing volume on the storage, or a path on the host, to attach instead of a new volume.")
        @Computed(optional = true, imported = false)
        @As(PropertyString.Part.class)
        Optional<String> pathInDatastore,

        @Doc(FORMAT) @Computed(optional = true) @OneOf({"raw", "qcow2", "vmdk"})
        Optional<String> fileFormat,

        @Doc("An image to fill the disk from, of any content type; a change replaces the VM.")
        @CreateOnly
        @As(Forms.FileId.class)
        Optional<String> fileId,

        @Doc(IMPORT) @Kept @As(Forms.FileId.class) Optional<String> importFrom,

        @Doc("The size in GiB, which can only grow; a new disk has 8 by default.")
        @Computed(optional = true)
        @Range(min = 1)
        Optional<Integer> size,

        @Doc(AIO) @Default("io_uring") @OneOf({"io_uring", "native", "threads"}) @Shared
        String aio,

        @Doc(BACKUP) @Default("true") @Shared boolean backup,

        @Doc(CACHE) @Default("none") @OneOf({"none", "writethrough", "writeback", "unsafe", "directsync"}) @Shared
        String cache,

        @Doc(DISCARD) @Default("ignore") @OneOf({"ignore", "on"}) @Shared
        String discard,

        @Doc(IOTHREAD) @Default("false") @Shared boolean iothread,

        @Doc("The number of queues of a SCSI disk.") @Range(min = 2) @Shared
        Optional<Integer> queues,

        @Doc(REPLICATE) @Default("true") @Shared boolean replicate,
        @Doc(SERIAL) @As(Forms.Serial.class) @Shared Optional<String> serial,
        @Doc("Limits on throughput.") @Shared Optional<DiskSpeed> speed,
        @Doc(SSD) @Default("false") @Shared boolean ssd)
        implements Checked {
    static final String FORMAT = "The volume's format; by default the storage chooses.";
    static final String IMPORT =
            "An image with the content type `import` or `images` to fill a new disk from; it is used once.";
    static final String AIO = "How the host does asynchronous I/O.";
    static final String BACKUP = "Includes the disk in backups.";
    static final String CACHE = "How the host caches the disk.";
    static final String DISCARD = "Whether the guest's trim requests reach the storage.";
    static final String IOTHREAD = "Gives a SCSI or VirtIO disk a thread of its own.";
    static final String REPLICATE = "Includes the disk in replication jobs.";
    static final String SERIAL = "The serial number that the guest sees.";
    static final String SSD = "Shows the disk to the guest as an SSD; not for VirtIO disks.";

    @Override
    public void check(Problems problems) {
        problems.atMostOne("fileId", "importFrom");
        if (datastoreId.isEmpty() && !path().startsWith("/")) {
            problems.add("pathInDatastore", "must be a path on the host, since datastoreId is empty", "datastoreId");
        }
        if (queues.orElse(0) > 0 && !slot.startsWith("scsi")) {
            problems.add("queues", "is only for SCSI disks; remove it", "interface");
        }
    }

    /** The known disks, or all. A disk that the program never named may be a template's or another tool's. */
    public static Set<Disk> read(Config config, Set<Disk> known, boolean all) {
        Map<String, Disk> bySlot = known.stream().collect(Collectors.toMap(Disk::slot, disk -> disk, (a, b) -> a));
        return config.drives().stream()
                .filter(drive -> drive.kind() == Drive.Kind.DISK && (all || bySlot.containsKey(drive.slot())))
                .map(drive -> read(drive, config.id(), Optional.ofNullable(bySlot.get(drive.slot()))))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Disk read(Drive drive, int vm, Optional<Disk> known) {
        Options disk = drive.options();
        // The size and format of a borrowed volume are its owner's business.
        Optional<Disk> borrowed = known.filter(unused -> !drive.belongsTo(vm));
        // Proxmox cannot store these on every bus, and programs that set them there have always worked.
        Optional<Disk> onIde = known.filter(same -> !same.takesIothread());
        Optional<Disk> onVirtio = known.filter(same -> !same.takesSsd());
        return new Disk(
                drive.slot(),
                drive.storage().isEmpty()
                        ? known.filter(same -> same.path().startsWith("/"))
                                .map(Disk::datastoreId)
                                .orElse("")
                        : drive.storage(),
                Optional.of(drive.path()),
                borrowed.flatMap(Disk::fileFormat).or(() -> Optional.of(drive.format())),
                known.flatMap(Disk::fileId),
                known.flatMap(Disk::importFrom),
                borrowed.flatMap(Disk::size).or(() -> Optional.of(drive.gigabytes())),
                disk.text("aio", "io_uring"),
                disk.flag("backup", true),
                disk.text("cache", "none"),
                disk.text("discard", "ignore"),
                disk.flag("iothread", onIde.filter(Disk::iothread).isPresent()),
                disk.number("queues"),
                disk.flag("replicate", true),
                disk.text("serial"),
                DiskSpeed.read(disk),
                disk.flag("ssd", onVirtio.filter(Disk::ssd).isPresent()));
    }

    public void write(Settings out, int position) {
        String source = importFrom.filter(id -> !id.isEmpty()).or(() -> fileId).orElse("");
        var backing = new Backing(
                Drive.Kind.DISK,
                "disks[" + position + "]",
                datastoreId,
                path(),
                fileFormat.orElse(""),
                size.orElse(0),
                source);
        WantedValues disk = out.drive(slot, backing)
                .set("aio", aio, "io_uring")
                .set("backup", backup, true)
                .set("cache", cache, "none")
                .set("discard", discard, "ignore")
                .set("iothread", iothread && takesIothread(), false)
                .set("queues", queues, 0)
                .set("replicate", replicate, true)
                .set("serial", serial.map(Forms.Serial::encoded))
                .set("ssd", ssd && takesSsd(), false);
        Defaults.or(speed, DiskSpeed.class).write(disk);
    }

    private String path() {
        return pathInDatastore.orElse("");
    }

    private boolean takesIothread() {
        return slot.startsWith("scsi") || slot.startsWith("virtio");
    }

    private boolean takesSsd() {
        return !slot.startsWith("virtio");
    }
}
