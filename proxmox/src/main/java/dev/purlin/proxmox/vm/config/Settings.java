package dev.purlin.proxmox.vm.config;

import com.google.common.collect.Maps;
import dev.purlin.kit.ProviderException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A record in Proxmox's terms. Each device writes itself here, and two of these are compared to plan an update. */
public final class Settings extends WantedValues {
    /** Keys that Proxmox writes by itself, or that are not written as settings. */
    private static final Set<String> BOOKKEEPING = Set.of("digest", "lock", "meta", "parent", "template", "vmgenid");

    private static final Set<String> OF_VOLUME = Set.of("file", "volume", "format", "media", "size");

    final Map<String, WantedValues> devices = new LinkedHashMap<>();
    final Map<String, Backing> backings = new LinkedHashMap<>();
    final Set<String> unwanted = new LinkedHashSet<>();
    boolean additive;

    private final Config live;

    public Settings(Config live) {
        this.live = live;
    }

    /** The configuration that these settings are for. */
    public Config live() {
        return live;
    }

    /** The options of a key that holds a property string. */
    public WantedValues device(String key) {
        return devices.computeIfAbsent(key, unused -> new WantedValues());
    }

    public WantedValues drive(String slot, Backing backing) {
        Backing other = backings.put(slot, backing);
        // In a preview, a slot that is not known yet is empty.
        if (other != null && !slot.isEmpty()) {
            throw new ProviderException(other.property() + " and " + backing.property() + " are both in " + slot
                    + "; give one of them another slot");
        }
        return device(slot);
    }

    public boolean isFree(String slot) {
        return !live.has(slot) && !devices.containsKey(slot);
    }

    /** The slot for a list's element: those in use keep their order, gaps and all, and new ones follow. */
    public String slot(String stem, int position) {
        List<String> used = live.slots(stem);
        return position < used.size() ? used.get(position) : stem + (live.extent(stem) + position - used.size());
    }

    public void remove(String key) {
        unwanted.add(key);
    }

    /** Makes leaving something out mean "leave it as it is" instead of "unset it". Call it last. */
    public void onlyAdd() {
        additive = true;
        Stream.concat(Stream.of(this), devices.values().stream())
                .forEach(wanted -> wanted.values.values().removeIf(String::isEmpty));
    }

    /** The slots whose disks are filled from an image. */
    public Set<String> imports() {
        return backings.keySet().stream()
                .filter(slot -> backing(slot).filter(b -> !b.source().isEmpty()).isPresent())
                .collect(Collectors.toSet());
    }

    /** A copy with just the keys that pass the test. */
    public Settings only(Predicate<String> test) {
        return only(test, live);
    }

    /** Such a copy, for a later configuration. */
    public Settings only(Predicate<String> test, Config later) {
        var copy = new Settings(later);
        copy.values.putAll(values);
        copy.devices.putAll(devices);
        copy.backings.putAll(backings);
        Stream.of(copy.values, copy.devices, copy.backings)
                .forEach(part -> part.keySet().removeIf(test.negate()));
        return copy;
    }

    /** The keys about which the two say different things. */
    public Set<String> differences(Settings other) {
        return Stream.concat(keys(), other.keys())
                .filter(key -> !about(key).equals(other.about(key)))
                .collect(Collectors.toSet());
    }

    /** What these say of each key, in a form that can be compared. */
    public Map<String, ?> byKey() {
        return Maps.toMap(
                keys().toList(),
                key -> List.of(
                        about(key), backing(key).map(backing -> List.of(backing.gigabytes(), backing.source()))));
    }

    /** The VM's keys, and the options of its devices, of which these settings say nothing. */
    public List<String> unmentioned() {
        return live.values().keySet().stream()
                .filter(key -> live.has(key) && !values.containsKey(key) && !BOOKKEEPING.contains(key))
                // Every VM has a UUID.
                .filter(key -> !live.text(key, "").matches("uuid=[^,]*"))
                .sorted()
                .flatMap(this::unmentioned)
                .toList();
    }

    private Stream<String> unmentioned(String key) {
        WantedValues device = devices.get(key);
        if (device == null) {
            boolean disc = live.drive(key)
                    .filter(drive -> drive.kind() == Drive.Kind.CDROM)
                    .isPresent();
            return Stream.of(disc ? "the CD drive " + key : key);
        }
        return live.parse(key).values().keySet().stream()
                .filter(option -> !device.values.containsKey(option)
                        && !(backings.containsKey(key) && OF_VOLUME.contains(option)))
                .map(option -> option + " of " + key);
    }

    Optional<Backing> backing(String slot) {
        return Optional.ofNullable(backings.get(slot));
    }

    Stream<String> keys() {
        return Stream.of(values.keySet(), devices.keySet(), unwanted).flatMap(Set::stream);
    }

    private List<Object> about(String key) {
        return List.of(
                values.getOrDefault(key, ""),
                devices.getOrDefault(key, new WantedValues()).values,
                backing(key).map(backing -> List.of(backing.storage(), backing.volume(), backing.format())),
                unwanted.contains(key));
    }
}
