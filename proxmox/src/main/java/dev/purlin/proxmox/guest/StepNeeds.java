package dev.purlin.proxmox.guest;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.purlin.kit.Need;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.GuestNeeds.Use;
import dev.purlin.proxmox.needs.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What each kind of step in a {@link GuestPlan} needs.
 *
 * @param isNew whether the guest is a clone that is yet to be made, and so has none of its source's snapshots
 */
record StepNeeds<R extends Record & GuestRecord<R>>(
        GuestDriver<R> driver, GuestEditor editor, Changes<R> changes, GuestNeeds needs, boolean isNew) {
    private Map<String, String> found() {
        return Volumes.keysOf(editor.found().config());
    }

    List<Need> configuring() {
        Params written = changes.written();
        Map<String, String> found = found();
        boolean runs = editor.isRunning() && changes.target().power().letsRun();
        boolean shielded = Loose.flag(found.getOrDefault("protection", ""))
                && !written.unsetNames().contains("protection");
        for (String key : Sets.union(written.names(), written.unsetNames())) {
            // Proxmox asks for the rights to the old value too.
            if (found.containsKey(key)) {
                driver.need(needs, Use.UNSET, key, found.get(key));
            }
            written.get(key).ifPresent(value -> {
                driver.need(needs, Use.SET, key, value);
                if (runs) {
                    driver.need(needs, Use.START, key, value);
                }
            });
            if (shielded
                    && Volumes.isKey(key)
                    && (written.get(key).isEmpty() || editor.guest().kind() == GuestKind.CONTAINER)) {
                needs.refuse(
                        key,
                        "cannot change " + key + " while " + editor.guest() + " is protected; set protection to false");
            }
        }
        return needs.take();
    }

    List<Need> stopping() {
        return List.of(needs.onGuest("VM.PowerMgmt"));
    }

    /** A guest that runs where it is to stay proves its bridges, which may be ones that the API does not list. */
    List<Need> starting() {
        Map<String, String> keys = found();
        if (editor.isRunning() && editor.guest().node().equals(needs.guest().node())) {
            keys.keySet().removeIf(key -> key.matches("net\\d+"));
        }
        Params written = changes.written();
        keys.keySet().removeAll(written.unsetNames());
        written.names().forEach(key -> keys.put(key, written.get(key).orElse("")));
        keys.forEach((key, value) -> driver.need(needs, Use.START, key, value));
        needs.add(needs.onGuest("VM.PowerMgmt"));
        return needs.take();
    }

    /** A live migration starts the guest on its new node as it is now. */
    List<Need> migrating(boolean live) {
        Map<String, String> keys = found();
        keys.keySet().removeAll(changes.removedFirst());
        Set<String> moved = changes.moves().stream()
                .map(move -> move.volume().replaceFirst(":.*", ""))
                .collect(Collectors.toSet());
        new Obstacles(editor.guest())
                .toMigration(keys, needs.guest().node(), moved, live)
                .forEach(needs::add);
        if (live) {
            Maps.filterKeys(keys, key -> !Volumes.isKey(key))
                    .forEach((key, value) -> driver.need(needs, Use.START, key, value));
        }
        needs.add(needs.onGuest("VM.Migrate").askedBy(() -> "nodeName"));
        if (isNew
                && changes.target()
                        .origin()
                        .filter(origin -> !origin.storage().isEmpty())
                        .isPresent()) {
            needs.add(needs.onGuest("VM.Config.Disk").listed());
        }
        return needs.take();
    }

    List<Need> moving() {
        for (Changes.Move move : changes.moves()) {
            needs.allocate(move.slot(), move.storage(), Volumes.size(found().getOrDefault(move.slot(), "")));
            needs.privilege(move.slot(), "VM.Config.Disk");
            if (!isNew) {
                needs.add(new Obstacles(editor.guest()).toMove(move));
            }
        }
        return needs.take();
    }

    List<Need> growing() {
        for (Changes.Growth growth : changes.growths()) {
            String drive = found().getOrDefault(growth.slot(), "");
            Optional<Changes.Move> move = changes.moves().stream()
                    .filter(one -> one.slot().equals(growth.slot()))
                    .findFirst();
            String volume = Volumes.id(drive);
            needs.allocate(
                    growth.slot(),
                    move.map(Changes.Move::storage).orElse(volume.replaceFirst(":.*", "")),
                    Volumes.bytes(growth.size()) - Volumes.size(drive));
            needs.privilege(growth.slot(), "VM.Config.Disk");
            if (move.map(one -> one.format().equals("vmdk")).orElse(volume.endsWith(".vmdk") && !isNew)) {
                needs.refuse(
                        growth.slot(),
                        "would grow " + growth.slot() + " as a vmdk, which Proxmox cannot do; change its format too");
            }
        }
        return needs.take();
    }

    List<Need> makingTemplate() {
        return List.of(
                new Obstacles(editor.guest()).toTemplate(),
                needs.onGuest("VM.Allocate").askedBy(() -> "template"));
    }

    List<Need> changingPool(Optional<String> from, Optional<String> to) {
        Proxmox proxmox = editor.guest().proxmox();
        String property = changes.target().poolProperty();
        return Stream.concat(
                        to.stream().map(pool -> Names.pool(proxmox, property, pool)),
                        Stream.concat(from.stream(), to.stream())
                                .map(pool -> Privilege.on(proxmox, "/pool/" + pool, "Pool.Allocate")
                                        .askedBy(() -> property)))
                .toList();
    }
}
