package dev.purlin.proxmox.container;

import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.guest.Volumes;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * The root file system or a mount point, as it is wanted at one key.
 *
 * @param options the key's property string, with the volume that is there unless another is asked for
 * @param storage where the volume should be, if the program names only that
 * @param size in bytes
 */
record Volume(Config config, String key, PropertyString options, Optional<String> storage, Optional<Long> size) {
    /**
     * @param source a storage, a volume's ID or a host path
     * @param settings the record whose parameters are the other options
     */
    static Volume of(Config config, String key, Record settings, String source, Optional<Long> size) {
        PropertyString options = config.changed(key, settings);
        options.set("replicate", options.get("replicate").filter(flag -> !Loose.flag(flag)));
        String present = options.get("volume").orElse("");
        if (source.contains(":") || source.startsWith("/")) {
            return new Volume(
                    config,
                    key,
                    source.equals(present)
                            ? options
                            : options.set("volume", source).remove("size"),
                    Optional.empty(),
                    size);
        }
        Optional<String> earlier = config.detached()
                .flatMap(loose -> loose.at(path(options)))
                .filter(volume -> storageOf(Volumes.id(volume)).equals(source)
                        && size.filter(bytes -> bytes < Volumes.size(volume)).isEmpty());
        if (present.isEmpty() && earlier.isPresent()) {
            options.set("volume", Volumes.id(earlier.get())).set("size", Size.print(Volumes.size(earlier.get())));
        } else if (storageOf(present).isEmpty() && !source.isEmpty()) {
            // Proxmox takes gibibytes, and allocates whole mebibytes.
            BigDecimal gibibytes = BigDecimal.valueOf(size.orElse(0L)).divide(BigDecimal.valueOf(Size.GIB));
            options.set("volume", source + ":" + gibibytes.toPlainString()).remove("size");
        }
        return new Volume(config, key, options, Optional.of(source).filter(name -> !name.isEmpty()), size);
    }

    /** Empty for a host path. */
    static String storageOf(String volid) {
        return volid.startsWith("/") ? "" : volid.replaceFirst(":.*", "");
    }

    String path() {
        return path(options);
    }

    private static String path(PropertyString options) {
        return MountPoint.MountPath.trimmed(options.get("mp").orElse(""));
    }

    String value() {
        return options.toString();
    }

    String volid() {
        return options.get("volume").orElse("");
    }

    /** The name that programs know it by. */
    String property() {
        return key.equals("rootfs") ? "disk" : "mountPoints";
    }

    boolean isOwn() {
        return Volumes.isOwn(volid(), config.id());
    }

    boolean moves() {
        return storage.filter(wanted -> !wanted.equals(storageOf(volid()))).isPresent();
    }

    boolean grows() {
        return growth() > 0;
    }

    /** Why it cannot be made as wanted without losing data. */
    Optional<String> refusal() {
        if (growth() < 0) {
            return Optional.of("would shrink " + volid() + " from "
                    + options.get("size").orElse("") + " to " + Size.print(size.orElse(0L))
                    + ", which Proxmox cannot do; keep the size, or replace the container");
        }
        if (moves() && !isOwn()) {
            return Optional.of("would move " + volid() + ", which belongs to another guest; name that volume in full");
        }
        boolean sizeless = !key.equals("rootfs") && size.isEmpty() && volid().matches("[^/]+:0");
        return sizeless
                ? Optional.of("needs a size for the new volume at "
                        + options.get("mp").orElse(""))
                : Optional.empty();
    }

    /** Only the container's own volumes are resized. */
    private long growth() {
        return isOwn()
                ? size.flatMap(wanted -> options.get("size").map(present -> wanted - Size.bytes(present)))
                        .orElse(0L)
                : 0;
    }
}
