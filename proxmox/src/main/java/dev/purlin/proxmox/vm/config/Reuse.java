package dev.purlin.proxmox.vm.config;

import com.google.common.collect.Maps;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.guest.Detached;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * The volumes of the VM's own that fill new slots in place of blank ones.
 *
 * @param volumes by their new slots; each has the slot that it is in now, or the new one if it was detached from that
 */
public record Reuse(Detached detached, Map<String, Drive> volumes) {
    static final Reuse NONE = new Reuse(new Detached(Map.of()), Map.of());

    /**
     * A slot gets the volume that was detached from it. Failing that, it gets one that leaves the same number on another
     * bus, or else one of its size that leaves any slot.
     *
     * @param anyStorage whether the disk at a property names no storage
     */
    public static Reuse between(Settings before, Settings after, Detached detached, Predicate<String> anyStorage) {
        Config live = after.live();
        Map<String, Backing> blank = Maps.filterEntries(
                after.backings,
                slot -> !live.has(slot.getKey())
                        && slot.getValue().kind() == Drive.Kind.DISK
                        && slot.getValue().path().isEmpty());
        BiPredicate<Backing, Drive> fits =
                (backing, drive) -> (backing.storage().isEmpty()
                                || anyStorage.test(backing.property())
                                || backing.storage().equals(drive.storage()))
                        && (backing.format().isEmpty() || backing.format().equals(drive.format()))
                        && (backing.gigabytes() == 0 || backing.gigabytes() >= drive.gigabytes());
        var volumes = new LinkedHashMap<String, Drive>();
        blank.forEach((slot, backing) -> detached.at(slot)
                .map(volume -> new Drive(
                        slot, new Options(PropertyString.parse(volume, "file").values())))
                .filter(drive -> fits.test(backing, drive)
                        && volumes.values().stream().map(Drive::volume).noneMatch(drive.volume()::equals))
                .ifPresent(drive -> volumes.put(slot, drive)));

        List<Drive> leaving = live.drives().stream()
                .filter(drive -> drive.kind() == Drive.Kind.DISK && drive.belongsTo(live.id()) && !after.additive)
                .filter(drive -> before.backings.containsKey(drive.slot()) && !after.backings.containsKey(drive.slot()))
                .toList();
        for (boolean byNumber : List.of(true, false)) {
            blank.forEach((slot, backing) -> leaving.stream()
                    .filter(drive -> !volumes.containsValue(drive) && fits.test(backing, drive))
                    .filter(drive -> backing.source().isEmpty()
                            || before.backing(drive.slot()).map(Backing::source).equals(Optional.of(backing.source())))
                    .filter(drive -> byNumber
                            ? Config.index(slot) == Config.index(drive.slot())
                            : drive.gigabytes()
                                    == (backing.gigabytes() > 0 ? backing.gigabytes() : Backing.USUAL_GIGABYTES))
                    .findFirst()
                    .ifPresent(drive -> volumes.putIfAbsent(slot, drive)));
        }
        return new Reuse(detached, volumes);
    }

    /** The new slot of each volume that leaves another for it. */
    public Map<String, String> renamed() {
        var renamed = new TreeMap<String, String>();
        volumes.forEach((slot, drive) -> renamed.put(drive.slot(), slot));
        return Maps.filterEntries(renamed, slots -> !slots.getKey().equals(slots.getValue()));
    }

    Backing in(String slot, Backing wanted) {
        Drive drive = volumes.get(slot);
        return drive == null
                ? wanted
                : new Backing(
                        wanted.kind(), wanted.property(), drive.storage(), drive.path(), "", wanted.gigabytes(), "");
    }
}
