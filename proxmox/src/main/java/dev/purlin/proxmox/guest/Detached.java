package dev.purlin.proxmox.guest;

import com.google.common.collect.Maps;
import dev.purlin.kit.Effect;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.needs.Storage;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The volumes that updates have taken out of their places, so that each comes back with its place. A place is a VM's slot
 * or a container's path, and a volume is written with its size, as in {@code tank:vm-100-disk-1,size=8G}.
 */
public record Detached(Map<String, String> volumes) {
    public static String note(String drive) {
        return PropertyString.parse(Volumes.id(drive), "file")
                .set("size", PropertyString.parse(drive, "file").get("size"))
                .toString();
    }

    /** Without those that are in some place again. */
    Detached stillLoose(Guests.Found found) {
        Set<String> attached = ids(found, false);
        return new Detached(Maps.filterValues(volumes, volume -> !attached.contains(Volumes.id(volume))));
    }

    /** Those that the guest still has. One whose removal waits for a restart is not yet listed as unused. */
    Detached atHand(GuestEditor editor) {
        Set<String> unused = ids(editor.found(), true);
        return new Detached(Map.copyOf(Maps.filterEntries(
                stillLoose(editor.found()).volumes,
                entry -> unused.contains(Volumes.id(entry.getValue()))
                        || editor.foundPending().contains(entry.getKey()))));
    }

    private static Set<String> ids(Guests.Found found, boolean unused) {
        return Maps.filterKeys(
                        Volumes.keysOf(found.config()), key -> Volumes.isKey(key) && key.startsWith("unused") == unused)
                .values()
                .stream()
                .map(Volumes::id)
                .collect(Collectors.toSet());
    }

    Detached and(Map<String, String> more) {
        var all = new TreeMap<>(volumes);
        all.putAll(more);
        return new Detached(all);
    }

    Optional<Map<String, String>> toRecord() {
        return Optional.of(volumes).filter(all -> !all.isEmpty());
    }

    public Optional<String> at(String place) {
        return Optional.ofNullable(volumes.get(place));
    }

    /** What a place that is declared again gets; nothing if no volume was detached from it. */
    public Stream<Effect> fate(String place, boolean returns) {
        return at(place).stream().map(volume -> {
            String named = Volumes.id(volume) + " (" + Storage.gibibytes(Volumes.size(volume)) + ")";
            return returns
                    ? Effect.Kind.ATTACHES.saying(place + " gets back " + named + " with its data")
                    : Effect.Kind.DETACHES.saying(place + " gets a new volume; " + named
                            + ", which it had before, does not fit what is declared and stays unused");
        });
    }

    public static Effect following(Guests.Found found, String volume, String from, String to) {
        return Effect.Kind.ATTACHES.saying(
                Volumes.describe(found, volume) + " moves from " + from + " to " + to + " with its data");
    }
}
