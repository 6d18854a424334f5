package dev.purlin.proxmox.container;

import dev.purlin.kit.Effect;
import dev.purlin.kit.Problems;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.guest.Detached;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Volumes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What takes a container from one state to another. Making one calls no server. */
record ConfigDiff(Config config, Container from, Container to) {
    /** What a running container takes at once. It also takes a new mount point or device. */
    private static final Predicate<String> HOT = Pattern.compile(
                    "description|onboot|startup|protection|hostname|hookscript|cores|tags|memory|swap|cpulimit|cpuunits|net\\d+")
            .asMatchPredicate();

    /** The keys that differ, and nothing else. */
    Params changes() {
        Map<String, String> before = from.options(config);
        Map<String, String> after = to.options(config);
        if (config.isMarked()) {
            before.put("description", config.text("description").orElse(""));
        }
        Params changes = Params.none();
        after.forEach((key, value) -> {
            if (!isSame(key, value, before.getOrDefault(key, ""))) {
                changes.set(key, value);
            }
        });
        before.keySet().stream()
                .filter(key -> !after.containsKey(key) && config.json().has(key))
                .forEach(changes::unset);
        return changes;
    }

    private static boolean isSame(String key, String one, String other) {
        return key.matches("rootfs|features|(mp|net|dev)\\d+") ? parts(one).equals(parts(other)) : one.equals(other);
    }

    private static Map<String, Set<String>> parts(String text) {
        return PropertyString.parse(text, "").values().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        part -> Set.copyOf(List.of(part.getValue().split(";", -1)))));
    }

    List<Volume> volumes() {
        return to.volumes(config);
    }

    /** The container's own volumes that leave their mount points. Proxmox keeps them as unused. */
    List<Volume> detached() {
        Set<String> kept = volumes().stream().map(Volume::volid).collect(Collectors.toSet());
        return from.volumes(config).stream()
                .filter(volume -> volume.isOwn() && !kept.contains(volume.volid()))
                .toList();
    }

    /** What becomes of the volumes that leave their paths, and of those that left earlier. */
    List<Effect> effects(Guests.Found found) {
        Stream<Effect> leaving = detached().stream()
                .map(volume -> Effect.Kind.DETACHES.saying(
                        "mountPoints no longer mounts " + Volumes.describe(found, volume.volid())
                                + "; its data is kept as an unused volume until the container is destroyed"));
        Stream<Effect> coming = volumes().stream().flatMap(volume -> {
            if (!config.json().has(volume.key())) {
                return config.detached().stream()
                        .flatMap(loose -> loose.fate(
                                volume.path(),
                                loose.at(volume.path()).map(Volumes::id).equals(Optional.of(volume.volid()))));
            }
            String earlier = MountPoint.MountPath.trimmed(
                    config.options(volume.key()).get("mp").orElse(""));
            return Stream.of(earlier)
                    .filter(path -> volume.isOwn() && !path.equals(volume.path()))
                    .map(path -> Detached.following(found, volume.volid(), path, volume.path()));
        });
        return Stream.concat(leaving, coming).toList();
    }

    /** The volumes of others for which the program names another size than before. */
    List<String> resizedElsewhere() {
        List<Volume> before = from.volumes(config);
        return volumes().stream()
                .filter(volume -> !volume.isOwn() && volume.size().isPresent())
                .filter(volume -> before.stream()
                        .anyMatch(old -> old.volid().equals(volume.volid())
                                && !old.size().equals(volume.size())))
                .map(Volume::volid)
                .toList();
    }

    /** The property behind a change that needs SSH, if there is one. */
    Optional<String> rawChange() {
        return from.rawLines().equals(to.rawLines())
                ? Optional.empty()
                : Optional.of(from.idmaps().equals(to.idmaps()) ? "lxcOptions" : "idmaps");
    }

    boolean migrates() {
        return !from.nodeName().equals(to.nodeName());
    }

    /** The changes that a container has to be stopped for. */
    List<String> cold() {
        Params changes = changes();
        Stream<String> keys = Stream.concat(changes.names().stream(), changes.unsetNames().stream())
                .filter(key -> !HOT.test(key)
                        && (!key.matches("(mp|dev)\\d+") || config.json().has(key)));
        Stream<String> others = Stream.of(rawChange().orElse(""), migrates() ? "nodeName" : "");
        return Stream.of(keys, volumes().stream().filter(Volume::moves).map(Volume::key), others)
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** Refuses what would lose data or cannot be stored. */
    void check(Problems problems) {
        // What holds of the starting state too is an outside edit, such as a grown volume, and is left alone.
        Set<Optional<String>> outside =
                from.volumes(config).stream().map(Volume::refusal).collect(Collectors.toSet());
        for (Volume volume : volumes()) {
            volume.refusal()
                    .filter(why -> !outside.contains(Optional.of(why)))
                    .ifPresent(why -> problems.add(volume.property(), why));
        }
        if (to.setup().ipConfigs().stream()
                .skip(to.networkInterfaces().size())
                .anyMatch(ip -> !from.setup().ipConfigs().contains(ip))) {
            problems.add(
                    "initialization.ipConfigs",
                    "has more elements than there are networkInterfaces; add an interface for each",
                    "networkInterfaces");
        }
    }
}
