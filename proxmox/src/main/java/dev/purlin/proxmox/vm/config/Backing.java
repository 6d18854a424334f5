package dev.purlin.proxmox.vm.config;

import java.util.Map;
import java.util.Optional;

/**
 * What a program wants behind a drive slot. An empty text or a zero leaves that matter open.
 *
 * @param property where the program says so, for messages
 * @param path an existing volume on the storage or, without a storage, whatever Proxmox takes as a drive's file
 * @param source an image to fill a new volume from
 */
public record Backing(
        Drive.Kind kind, String property, String storage, String path, String format, int gigabytes, String source) {
    /** The size of a disk whose program names none. */
    static final int USUAL_GIGABYTES = 8;

    /** A volume whose size and content Proxmox decides. */
    public static Backing on(Drive.Kind kind, String property, String storage, Optional<String> format) {
        return new Backing(kind, property, storage, "", format.orElse(""), 0, "");
    }

    /** The existing volume that is asked for, if any. */
    public String volume() {
        return path.isEmpty() || storage.isEmpty() || path.startsWith("/") ? path : storage + ":" + path;
    }

    /** Whether this is the volume that the drive has, perhaps to be moved, rather than one to attach in its place. */
    boolean isIn(Drive drive, int vm) {
        return path.isEmpty() || volume().equals(drive.volume()) || (path.equals(drive.path()) && drive.belongsTo(vm));
    }

    /** Whether the drive's volume is on another storage or in another format. */
    boolean isElsewhereThan(Drive drive) {
        return !(storage.isEmpty() || storage.equals(drive.storage()))
                || !(format.isEmpty() || format.equals(drive.format()));
    }

    /** Without the format and size that it has anyway, so that a move may pick a format and a stale size is harmless. */
    Backing beyond(Drive drive, int knownGigabytes) {
        return new Backing(
                kind,
                property,
                storage,
                path,
                format.equals(drive.format()) ? "" : format,
                gigabytes == knownGigabytes ? 0 : gigabytes,
                "");
    }

    /** The options that make Proxmox attach or allocate it. */
    Map<String, String> attaching() {
        if (!path.isEmpty()) {
            return Map.of("file", volume(), "size", "", "format", "");
        }
        String size = switch (kind) {
            case CLOUD_INIT -> "cloudinit";
            case FIRMWARE -> "1";
            default -> source.isEmpty() ? Integer.toString(gigabytes > 0 ? gigabytes : USUAL_GIGABYTES) : "0";
        };
        return Map.of("file", storage + ":" + size, "format", format, "import-from", source);
    }
}
