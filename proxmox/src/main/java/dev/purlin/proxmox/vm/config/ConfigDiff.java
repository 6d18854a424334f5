package dev.purlin.proxmox.vm.config;

import com.google.common.collect.Maps;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.PropertyString;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What leads from one configuration to another. It makes no request. Each step is spelled out against the configuration
 * of that moment, since earlier steps rename volumes, and is empty once it is done.
 */
public final class ConfigDiff {
    /** The options that are built into a firmware volume when it is allocated. */
    private static final Set<String> BUILT_IN = Set.of("efitype", "pre-enrolled-keys", "version");

    private final Config live;
    private final Reuse reuse;
    private final Set<String> removed = new TreeSet<>();
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> edits = new LinkedHashMap<>();
    private final Map<String, Backing> attached = new LinkedHashMap<>();
    private final Map<String, Backing> staying = new LinkedHashMap<>();
    private final List<Resize> borrowed = new ArrayList<>();
    private final List<String> unusedImages = new ArrayList<>();
    private final Optional<String> bootOrder;

    /** A volume that is to go to another storage or format; an empty format leaves the choice to Proxmox. */
    public record Move(Drive drive, String storage, String format, String property) {}

    /** A disk whose size is not the wanted one. */
    public record Resize(Drive drive, int gigabytes, String property) {
        public boolean shrinks() {
            return gigabytes < drive.gigabytes();
        }

        public String refusal() {
            return "cannot shrink " + drive.slot() + " from " + drive.gigabytes() + " to " + gigabytes
                    + " GiB; give it " + drive.gigabytes() + " or more";
        }
    }

    public ConfigDiff(Settings before, Settings after) {
        this(before, after, Reuse.NONE);
    }

    public ConfigDiff(Settings before, Settings after, Reuse reuse) {
        this.reuse = reuse;
        live = after.live();
        Set<String> wanted = after.keys().collect(Collectors.toSet());
        before.keys()
                .filter(key -> !after.additive && !wanted.contains(key) && !key.equals("boot"))
                .forEach(removed::add);
        removed.addAll(after.unwanted);
        values.putAll(after.beyond(before));
        if (live.isMarked()) {
            values.putIfAbsent("description", live.description().orElse(""));
        }
        after.devices.forEach(
                (key, device) -> edits.put(key, device.beyond(before.devices.getOrDefault(key, new WantedValues()))));
        after.backings.forEach((slot, backing) -> place(slot, reuse.in(slot, backing), before, after));
        removed.removeIf(key -> !live.has(key));
        edits.remove("boot");
        bootOrder = Optional.ofNullable(after.devices.get("boot"))
                .map(boot -> boot.values.get("order"))
                .or(this::followingBootOrder);
    }

    /** Proxmox takes a slot out of the boot order when it is emptied, and puts no disk in. */
    private Optional<String> followingBootOrder() {
        List<String> order = live.options("boot").list("order");
        return Optional.of(order.stream()
                        .map(device -> reuse.renamed().getOrDefault(device, device))
                        .filter(device -> !removed.contains(device))
                        .collect(Collectors.joining(";")))
                .filter(renamed -> !Collections.disjoint(order, reuse.renamed().keySet()));
    }

    /** The slots that the declared boot order names though their disks move, each with the new one. */
    public Map<String, String> staleBootDevices() {
        return Maps.filterKeys(reuse.renamed(), Loose.list(bootOrder.orElse(""))::contains);
    }

    public Reuse reuse() {
        return reuse;
    }

    private void place(String slot, Backing backing, Settings before, Settings after) {
        Optional<Drive> present = live.drive(slot);
        if (present.isPresent() && !needsAnother(present.get(), backing)) {
            if (backing.isIn(present.get(), live.id())) {
                keep(present.get(), backing, before.backing(slot));
                return;
            }
        } else if (present.isPresent()) {
            removed.add(slot);
        }
        attached.put(slot, backing);
        var options = new LinkedHashMap<>(after.device(slot).values);
        options.putAll(backing.attaching());
        edits.put(slot, options);
    }

    private void keep(Drive drive, Backing backing, Optional<Backing> known) {
        int knownSize = known.map(Backing::gigabytes).orElse(0);
        staying.put(drive.slot(), backing.beyond(drive, knownSize));
        if (!backing.source().isEmpty()
                && !backing.source().equals(known.map(Backing::source).orElse(""))) {
            unusedImages.add(backing.property());
        }
        if (known.isPresent()
                && backing.gigabytes() > Math.max(knownSize, drive.gigabytes())
                && drive.isBorrowedBy(live.id())) {
            borrowed.add(new Resize(drive, backing.gigabytes(), backing.property()));
        }
    }

    private boolean needsAnother(Drive drive, Backing backing) {
        return drive.kind() != backing.kind()
                || (drive.kind() == Drive.Kind.CLOUD_INIT && backing.isElsewhereThan(drive))
                || (drive.kind() == Drive.Kind.FIRMWARE
                        && !Collections.disjoint(
                                BUILT_IN,
                                edits.getOrDefault(drive.slot(), Map.of()).keySet()));
    }

    /** Protection has to go before the drives that it protects. */
    public Params unprotecting(Config now) {
        return now.flag("protection", false) && "".equals(values.get("protection"))
                ? Params.none().unset("protection")
                : Params.none();
    }

    public Params removals(Config now) {
        Params params = Params.none();
        removed.stream().filter(now::has).forEach(params::unset);
        return params;
    }

    public List<Move> moves(Config now) {
        var moves = new ArrayList<Move>();
        staying.forEach((slot, backing) -> now.drive(slot)
                .filter(drive -> drive.kind() != Drive.Kind.CLOUD_INIT
                        && drive.belongsTo(now.id())
                        && backing.isElsewhereThan(drive))
                .ifPresent(drive -> moves.add(new Move(
                        drive,
                        backing.storage().isEmpty() ? drive.storage() : backing.storage(),
                        backing.format(),
                        backing.property()))));
        return moves;
    }

    /** What brings the cloud-init drive back if a migration has carried it to another storage. */
    public ConfigDiff cloudInitAgain(Config now) {
        var wanted = new Settings(now);
        staying.forEach((slot, backing) -> {
            if (backing.kind() == Drive.Kind.CLOUD_INIT) {
                wanted.drive(slot, backing);
            }
        });
        return new ConfigDiff(new Settings(now), wanted);
    }

    /** The sizes of the disks that the VM had already. */
    public List<Resize> resizes(Config now) {
        return resizes(staying, now);
    }

    /** The new sizes of other guests' volumes. Their owners grow them, and a running VM finds out when it next starts. */
    public List<Resize> borrowedResizes() {
        return List.copyOf(borrowed);
    }

    /** The disks that name another image than before, though they keep their volumes. */
    public List<String> unusedImages() {
        return List.copyOf(unusedImages);
    }

    /** The sizes of the disks that this plan has added; an image or an attached volume comes with its own. */
    public List<Resize> lateResizes(Config now) {
        return resizes(attached, now);
    }

    private static List<Resize> resizes(Map<String, Backing> backings, Config now) {
        var resizes = new ArrayList<Resize>();
        backings.forEach((slot, backing) -> now.drive(slot)
                .filter(drive -> drive.belongsTo(now.id()))
                .ifPresent(drive -> {
                    int least = backing.source().isEmpty() ? 0 : Backing.USUAL_GIGABYTES;
                    int size = backing.gigabytes() > 0 ? backing.gigabytes() : Math.max(least, drive.gigabytes());
                    if (size != drive.gigabytes()) {
                        resizes.add(new Resize(drive, size, backing.property()));
                    }
                }));
        return resizes;
    }

    /** Everything that is set or changed, apart from the boot order. */
    public Params changes(Config now) {
        Params params = Params.none();
        values.forEach((key, value) -> change(params, key, now.text(key, ""), value));
        edits.forEach((key, options) -> {
            boolean allocated = now.has(key)
                    && attached(key).filter(backing -> backing.path().isEmpty()).isPresent();
            if (!allocated) {
                PropertyString edited = now.parse(key);
                options.forEach(edited::set);
                change(params, key, now.parse(key).toString(), edited.toString());
            }
        });
        return params;
    }

    /** Adding and removing devices makes Proxmox edit the boot order, so it is written after them. */
    public Params boot(Config now) {
        Params params = Params.none();
        bootOrder.ifPresent(order -> change(params, "boot", now.text("boot", ""), "order=" + order));
        return params;
    }

    private static void change(Params params, String key, String from, String to) {
        if (to.isEmpty() && !from.isEmpty()) {
            params.unset(key);
        } else if (!to.equals(from)) {
            params.set(key, to);
        }
    }

    /** The volumes that are allocated or attached, by slot. */
    public Map<String, Backing> attached() {
        return Collections.unmodifiableMap(attached);
    }

    private Optional<Backing> attached(String slot) {
        return Optional.ofNullable(attached.get(slot));
    }

    /** The drives whose volumes leave their slots. */
    public List<Drive> leaving() {
        return live.drives().stream()
                .filter(drive -> drive.kind() != Drive.Kind.CDROM)
                .filter(drive -> removed.contains(drive.slot()) || attached.containsKey(drive.slot()))
                .toList();
    }

    /** The keys that are written or removed. */
    public Set<String> keys() {
        Params all = changes(live).and(boot(live));
        return Stream.of(removed, attached.keySet(), all.names(), all.unsetNames())
                .flatMap(Set::stream)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The slots whose change cannot even be left pending while the VM runs. */
    public Set<String> offline() {
        boolean losesCloudInit = leaving().stream().anyMatch(drive -> drive.kind() == Drive.Kind.CLOUD_INIT);
        Stream<String> renewed = attached.entrySet().stream()
                .filter(entry -> removed.contains(entry.getKey())
                        || (losesCloudInit && entry.getValue().kind() == Drive.Kind.CLOUD_INIT))
                .map(Map.Entry::getKey);
        Stream<String> moved =
                moves(live).stream().map(move -> move.drive().slot()).filter(slot -> slot.startsWith("tpm"));
        return Stream.of(renewed, moved, reuse.renamed().values().stream())
                .flatMap(slots -> slots)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The keys whose change is expected to take effect only at the next start. */
    public Set<String> needingRestart() {
        Params written = changes(live);
        Set<String> keys = keys();
        keys.removeIf(key -> new Hotplug(live)
                .covers(key, written.get(key), edits.getOrDefault(key, Map.of()).keySet()));
        keys.addAll(offline());
        return keys;
    }
}
