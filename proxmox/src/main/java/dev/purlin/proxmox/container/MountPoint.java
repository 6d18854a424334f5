package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.guest.Volumes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

record MountPoint(
        @Doc("Where it appears inside the container.") @Key @As(MountPath.class) @Param("mp")
        String path,

        @Doc("A storage to make a volume on, the ID of an existing volume, or a host path, which needs `root@pam`.")
        @As(Source.class)
        @Param(Param.BY_HAND)
        String volume,

        @Doc("The size of a volume of the container's own, as in `10G`. It can only grow.")
        @Computed(optional = true)
        @As(Size.class)
        @Param(Param.BY_HAND)
        Optional<String> size,

        @Doc("Includes it in backups.") @Default("false") @Shared
        boolean backup,

        @Doc("Mounts it read-only.") @Default("false") @Param("ro") @Shared
        boolean readOnly,

        @Doc("Includes it in storage replication.") @Default("true") @Param(absent = "1") @Shared
        boolean replicate,

        @Doc("Says that the host path is the same on every node.") @Default("false") @Shared
        boolean shared,

        @Inline Common common,

        @Doc("The volume's ID.") @Output(optional = true, stable = true) @Param("volume")
        Optional<String> pathInDatastore) {
    private static final Pattern SIZED_STORAGE = Pattern.compile("([^/:]+):(\\d{1,6}(?:\\.\\d{1,9})?)");

    /** The options that the root file system has too. */
    record Common(
            @Doc("Turns access control lists on.") @Default("false") @Shared
            boolean acl,

            @Doc("Turns user quotas on, in a privileged container.") @Default("false") @Shared
            boolean quota,

            @Doc("Further options for mounting.")
            @OneOf({"discard", "lazytime", "noatime", "nodev", "noexec", "nosuid"})
            @Param("mountoptions")
            @Shared
            Set<String> mountOptions) {}

    /** A path inside the container, with or without its outer slashes. */
    public static final class MountPath implements Format {
        @Override
        public String canonical(String text) {
            return trimmed(new PropertyString.Part().canonical(text));
        }

        static String trimmed(String path) {
            return ("/" + path).replaceAll("/+", "/").replaceFirst("(?<=.)/$", "");
        }
    }

    /** A storage, a volume or a host path. The bridged provider records the volume that it got for a storage. */
    public static final class Source implements Format {
        @Override
        public String canonical(String text) {
            return new PropertyString.Part().canonical(text);
        }

        @Override
        public boolean isRespelledByBridge() {
            return true;
        }
    }

    /** A volume of the container's own is named by its storage, unless the known mount point names it in full. */
    static Set<MountPoint> read(Config config, Set<MountPoint> known) {
        var mounts = new LinkedHashSet<MountPoint>();
        for (String key : config.keys("mp")) {
            MountPoint live = config.options(key).as(MountPoint.class);
            String volid = live.pathInDatastore.orElse("");
            boolean own = Volumes.isOwn(volid, config.id());
            Optional<MountPoint> same = known.stream()
                    .filter(mount -> mount.isAt(config, key)
                            && List.of(volid, Volume.storageOf(volid)).contains(mount.source()))
                    .findFirst();
            mounts.add(new MountPoint(
                    live.path,
                    same.map(MountPoint::volume).orElse(own ? Volume.storageOf(volid) : volid),
                    same.filter(mount -> !own)
                            .flatMap(MountPoint::size)
                            .or(() -> config.options(key).get("size")),
                    live.backup,
                    live.readOnly,
                    live.replicate,
                    live.shared,
                    live.common,
                    live.pathInDatastore));
        }
        return mounts;
    }

    /** Each mount point takes the key that holds its volume, else the one at its path, else one that is left over and just like it, else a new one. */
    static List<Volume> over(Config config, Set<MountPoint> mounts) {
        var unclaimed = new ArrayList<>(config.keys("mp"));
        var keys = new HashMap<MountPoint, String>();
        BiPredicate<MountPoint, String> byVolume =
                (mount, key) -> config.options(key).get("volume").equals(Optional.of(mount.volume));
        BiPredicate<MountPoint, String> byPath = (mount, key) -> mount.isAt(config, key);
        BiPredicate<MountPoint, String> byLikeness = (mount, key) -> mount.isLike(config, key);
        for (BiPredicate<MountPoint, String> matches : List.of(byVolume.and(byPath), byVolume, byPath, byLikeness)) {
            for (MountPoint mount : mounts) {
                unclaimed.stream()
                        .filter(key -> !keys.containsKey(mount) && matches.test(mount, key))
                        .findFirst()
                        .ifPresent(key -> keys.put(mount, key));
                unclaimed.remove(keys.get(mount));
            }
        }
        Iterator<String> free = config.freeKeys("mp");
        return mounts.stream()
                .map(mount -> Volume.of(
                        config,
                        keys.computeIfAbsent(mount, unused -> free.next()),
                        mount,
                        mount.source(),
                        mount.bytes()))
                .toList();
    }

    /** A path that has a detached volume gets that back instead. */
    private boolean isLike(Config config, String key) {
        String mounted = config.text(key).orElse("");
        return config.detached()
                        .filter(loose -> loose.at(MountPath.trimmed(path)).isEmpty())
                        .isPresent()
                && Volumes.isOwn(Volumes.id(mounted), config.id())
                && Volume.storageOf(Volumes.id(mounted)).equals(source())
                && bytes().equals(Optional.of(Volumes.size(mounted)));
    }

    private boolean isAt(Config config, String key) {
        return MountPath.trimmed(path)
                .equals(MountPath.trimmed(config.options(key).get("mp").orElse("")));
    }

    /** {@code tank:8} is Proxmox's own way to write a storage and a size. */
    private String source() {
        Matcher sized = SIZED_STORAGE.matcher(volume);
        return sized.matches() ? sized.group(1) : volume;
    }

    private Optional<Long> bytes() {
        Matcher sized = SIZED_STORAGE.matcher(volume);
        return (sized.matches() ? Optional.of(sized.group(2) + "G") : size.filter(text -> !text.isEmpty()))
                .map(Size::bytes);
    }
}
