package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Backing;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A disk of a cloned VM, of which only what is set is managed. */
@Exact
public record DiskOptions(
        @Doc("An existing volume to attach, such as `local-lvm:vm-990-disk-0`.")
        @Computed(optional = true, imported = false)
        @As(PropertyString.Part.class)
        Optional<String> file,

        @Doc("The storage; a change moves the disk.") @Shared @As(PropertyString.Part.class)
        Optional<String> datastoreId,

        @Doc("The size in GiB, which can only grow.") @Shared @Range(min = 1)
        Optional<Integer> sizeGb,

        @Doc(Disk.FORMAT) @Shared @OneOf({"raw", "qcow2", "vmdk"})
        Optional<String> format,

        @Doc(Disk.IMPORT) @Kept @As(Forms.FileId.class) Optional<String> importFrom,

        @Doc("Whether the guest sees a disk or a CD drive.") @Shared @OneOf({"disk", "cdrom"})
        Optional<String> media,

        @Doc(Disk.AIO) @Shared @OneOf({"io_uring", "native", "threads"})
        Optional<String> aio,

        @Doc(Disk.BACKUP) @Shared Optional<Boolean> backup,

        @Doc(Disk.CACHE) @Shared @OneOf({"none", "writethrough", "writeback", "unsafe", "directsync"})
        Optional<String> cache,

        @Doc(Disk.DISCARD) @Shared @OneOf({"ignore", "on"}) Optional<String> discard,
        @Doc(Disk.IOTHREAD) @Shared Optional<Boolean> iothread,
        @Doc(Disk.REPLICATE) @Shared Optional<Boolean> replicate,
        @Doc(Disk.SERIAL) @Shared @As(Forms.Serial.class) Optional<String> serial,
        @Doc(Disk.SSD) @Shared Optional<Boolean> ssd) {

    public static Map<String, DiskOptions> read(Config config, Set<String> known, boolean all) {
        return config.drives().stream()
                .filter(drive -> known.contains(drive.slot()) || (all && drive.kind() == Drive.Kind.DISK))
                .collect(Collectors.toMap(Drive::slot, DiskOptions::read));
    }

    private static DiskOptions read(Drive drive) {
        Options disk = drive.options();
        return new DiskOptions(
                Optional.of(drive.volume()),
                Optional.of(drive.storage()),
                Optional.of(drive.gigabytes()).filter(size -> size > 0),
                Optional.of(drive.format()),
                Optional.empty(),
                disk.text("media"),
                disk.text("aio"),
                disk.flag("backup"),
                disk.text("cache"),
                disk.text("discard"),
                disk.flag("iothread"),
                disk.flag("replicate"),
                disk.text("serial"),
                disk.flag("ssd"));
    }

    public void write(Settings out, String slot) {
        Optional<Drive> live = out.live().drive(slot);
        // Naming the volume that is there already leaves it free to be moved.
        String other = file.filter(volume ->
                        live.filter(drive -> drive.volume().equals(volume)).isEmpty())
                .orElse("");
        Drive.Kind kind = media.map(medium -> medium.equals("cdrom") ? Drive.Kind.CDROM : Drive.Kind.DISK)
                .orElseGet(() -> live.map(Drive::kind).orElse(Drive.Kind.DISK));
        String storage = other.isEmpty() ? datastoreId.orElse("") : "";
        out.drive(
                        slot,
                        new Backing(
                                kind,
                                "disk." + slot,
                                storage,
                                other,
                                format.orElse(""),
                                sizeGb.orElse(0),
                                importFrom.orElse("")))
                .set("media", media)
                .set("aio", aio)
                .set("backup", backup)
                .set("cache", cache)
                .set("discard", discard)
                .set("iothread", iothread)
                .set("replicate", replicate)
                .set("serial", serial.map(Forms.Serial::encoded))
                .set("ssd", ssd);
    }
}
