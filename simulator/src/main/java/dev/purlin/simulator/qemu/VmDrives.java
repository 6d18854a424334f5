package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.guest.Disks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The drives named in a request: checked before any task starts, and given their volumes later. */
final class VmDrives {
    private final Vms vms;
    private final Call call;

    VmDrives(Vms vms, Call call) {
        this.vms = vms;
        this.call = call;
    }

    void check(Drive drive) {
        if (!isConsistent(drive)) {
            throw ApiError.parameter(drive.key(), "unable to parse drive options");
        }
        if (drive.isNew() && !drive.isCd()) {
            String storage = storage(drive);
            call.need("/storage/" + storage, "Datastore.AllocateSpace");
            if (!vms.storages().holds(storage, "images")) {
                throw ApiError.parameter("storage", "storage '" + storage + "' does not support vm images");
            }
        } else if (drive.volid().equals("cdrom")) {
            call.need("/", "Sys.Console");
        } else if (!drive.volid().equals("none") && !drive.volid().endsWith(":cloudinit")) {
            vms.disks().checkAccess(call, drive.volid());
            if (!drive.isHostPath() && !vms.disks().content(drive.volid()).matches("images|iso")) {
                throw ApiError.parameter(drive.key(), "content type needs to be 'images' or 'iso'");
            }
        }
        if (drive.volid().contains(":iso/") && !drive.isCd()) {
            throw ApiError.parameter(drive.key(), "explicit 'media=cdrom' is required for iso images");
        }
        if (drive.options().has("import-from")) {
            checkImport(drive, drive.option("import-from"));
        }
    }

    private static boolean isConsistent(Drive drive) {
        Predicate<String> set = name -> drive.options().path(name).asDouble() != 0;
        boolean burstWithoutLimit =
                Stream.of("mbps", "mbps_rd", "mbps_wr").anyMatch(limit -> set.test(limit + "_max") && !set.test(limit));
        boolean twoLimits = Stream.of("mbps", "iops")
                .anyMatch(both -> set.test(both) && (set.test(both + "_rd") || set.test(both + "_wr")));
        boolean badCd = drive.isCd()
                && (set.test("snapshot")
                        || drive.options().has("format")
                        || drive.key().startsWith("virtio"));
        return !burstWithoutLimit && !twoLimits && !badCd;
    }

    private void checkImport(Drive drive, String source) {
        if (!drive.isNew() || drive.newSize() != 0) {
            throw ApiError.parameter(
                    drive.key(), "'import-from' requires special syntax - use <storage ID>:0,import-from=<source>");
        }
        List<String> required = switch (drive.key()) {
            case "efidisk0" -> List.of("efitype", "pre-enrolled-keys");
            case "tpmstate0" -> List.of("version");
            default -> List.of();
        };
        for (String name : required) {
            if (!drive.options().has(name)) {
                throw ApiError.parameter(drive.key(), "need to specify '" + name + "' when using 'import-from'");
            }
        }
        String content = source.startsWith("/") ? "images" : vms.disks().content(source);
        if (!content.matches("images|import")) {
            throw ApiError.parameter(
                    drive.key(), source + " has wrong type '" + content + "' - needs to be 'images' or 'import'");
        }
        if (Disks.owner(source) == 0) {
            vms.disks().checkAccess(call, source);
        } else {
            call.need("/vms/" + Disks.owner(source), "VM.Clone");
        }
    }

    /** The drive as it is stored, with any volume that it asks for made. */
    String realise(Guest guest, Drive drive, JsonNode others) {
        if (drive.isCloudInit()) {
            vms.drives(others).stream()
                    .filter(other -> other.isCloudInit() && !other.key().equals(drive.key()))
                    .findFirst()
                    .ifPresent(other -> {
                        throw ApiError.failure(
                                drive.key() + " - cloud-init drive is already attached at '" + other.key() + "'");
                    });
        }
        if (drive.volid().endsWith(":cloudinit")) {
            drive.on(vms.disks().allocateCloudInit(guest, drive.storage(), drive.option("format")));
            drive.options().put("media", "cdrom").remove("size");
        } else if (drive.isNew()) {
            Volume volume = allocate(guest, drive);
            drive.on(guest.isTemplate() ? vms.disks().makeBase(volume) : volume)
                    .options()
                    .remove("import-from");
        } else if (!drive.storage().isEmpty()) {
            Volume volume = vms.disks().get(guest.node(), drive.volid());
            String format = drive.option("format");
            ApiError.failIf(
                    !format.isEmpty() && !format.equals(volume.format()),
                    "drive '%s' - volume '%s' - 'format=%s' option different from storage format '%s'"
                            .formatted(drive.key(), drive.volid(), format, volume.format()));
            drive.on(volume);
            if (!format.isEmpty()) {
                drive.options().put("format", format);
            }
        } else if (drive.isHostPath()) {
            drive.options().put("size", "100G"); // The simulator has no host, so every device is there and of one size.
        } else {
            drive.options().remove("size");
        }
        return drive.print();
    }

    private Volume allocate(Guest guest, Drive drive) {
        String source = drive.option("import-from");
        if (source.startsWith("/")) {
            return vms.disks().copy(atPath(guest.node(), source), guest, storage(drive), drive.option("format"));
        } else if (!source.isEmpty()) {
            Volume image = vms.storages()
                    .find(guest.node(), source)
                    .orElseThrow(() -> ApiError.failure(
                            source.contains(":import/")
                                    ? "failed to stat '" + root(source.replaceFirst(":.*", ""))
                                            + source.replaceFirst("[^:]*:", "/") + "'"
                                    : "cannot import from '" + source + "' - could not get size of " + source));
            return vms.disks().copy(image, guest, storage(drive), drive.option("format"));
        }
        ApiError.failIf(
                drive.key().equals("efidisk0")
                        && guest.config().path("amd-sev").asText().matches("(.*,)?(type=)?snp(,.*)?"),
                "SEV-SNP uses consolidated read-only firmware and does not require an EFI disk");
        long size = switch (drive.key()) {
            case "efidisk0" -> drive.option("efitype").equals("4m") ? 528 << 10 : 128 << 10;
            case "tpmstate0" -> 4 << 20;
            default -> (drive.newSize() + 1023) & -1024;
        };
        return vms.disks()
                .allocate(guest, storage(drive), drive.options().path("format").asText("raw"), size);
    }

    /** The file of a directory storage that a host path leads to. */
    private Volume atPath(String node, String path) {
        return vms.storages().volumes().stream()
                .filter(volume -> volume.node().isEmpty() || volume.node().equals(node))
                .filter(volume -> {
                    String folder = volume.content().equals("iso")
                            ? "/template/"
                            : volume.content().equals("images") ? "/images/" : "/";
                    return path.equals(root(volume.storage()) + folder + volume.name());
                })
                .findFirst()
                .map(file -> new Volume(node, file.storage(), "", "images", "raw", file.size(), 0))
                .orElseThrow(() -> ApiError.failure("can't find file '" + path + "'"));
    }

    private String root(String storage) {
        return vms.storages().config().get(storage).path("path").asText("/mnt/pve/" + storage);
    }

    private String storage(Drive drive) {
        String storage = drive.storage().isEmpty() ? call.text("storage") : drive.storage();
        ApiError.failIf(storage.isEmpty(), "no storage ID specified (and no default storage)");
        return storage;
    }
}
