package dev.purlin.proxmox.vm;

import com.google.common.collect.Maps;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Problems;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Changes;
import dev.purlin.proxmox.guest.Detached;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Volumes;
import dev.purlin.proxmox.ssh.NodeShell;
import dev.purlin.proxmox.vm.config.Backing;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.ConfigDiff;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Reuse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a change does to the volumes of a VM. */
record VmVolumes(Guest guest, ConfigDiff diff) {
    /** Refuses what cannot be done. A clone's volumes are not {@code certain} while its source is yet to be made. */
    void check(Config live, boolean certain, Problems problems) {
        diff.resizes(live).stream()
                .filter(ConfigDiff.Resize::shrinks)
                .forEach(resize -> problems.addNow(PropertyPath.parse(resize.property()), resize.refusal()));
        Proxmox proxmox = guest.proxmox();
        for (Backing backing : Maps.filterKeys(
                        diff.attached(), slot -> !diff.reuse().volumes().containsKey(slot))
                .values()) {
            PropertyPath property = PropertyPath.parse(backing.property());
            if (backing.path().startsWith("/") && !proxmox.isRoot()) {
                problems.addNow(
                        property,
                        "is a path on the host, which Proxmox attaches only for root@pam logged in with a password, and for no API token");
            } else if (backing.kind() == Drive.Kind.DISK
                    && Drive.isNamedFor(backing.path().replaceFirst("^[^:/]*:", ""), guest.id())) {
                problems.warn(
                        backing.property(),
                        "attaches " + backing.volume() + ", which bears the VM's own ID and will be destroyed with it");
            } else if (Images.needsShell(proxmox, backing.source())) {
                NodeShell.lack(proxmox)
                        .ifPresent(lack -> problems.addNow(
                                property,
                                "is filled from " + backing.source() + ", which needs " + lack
                                        + ". Or store the image with the content type import"));
            } else if (certain && backing.storage().isEmpty() && backing.path().isEmpty()) {
                problems.add(property, "is a new volume, so it needs a datastoreId");
            }
        }
    }

    List<Changes.Move> moves(Config now) {
        return diff.moves(now).stream()
                .map(move -> new Changes.Move(
                        move.drive().slot(), move.drive().volume(), move.storage(), move.format(), move.property()))
                .toList();
    }

    /** What becomes of the volumes that leave their slots, and of those that left earlier. */
    List<Effect> effects(Guests.Found found) {
        Reuse reuse = diff.reuse();
        Stream<Effect> leaving = diff.leaving().stream()
                .map(drive -> Optional.ofNullable(reuse.renamed().get(drive.slot()))
                        .map(slot -> Detached.following(found, drive.volume(), drive.slot(), slot))
                        .orElseGet(() -> fate(drive, Volumes.describe(found, drive.volume()))));
        Stream<Effect> returning = diff.attached().entrySet().stream()
                .filter(slot -> !reuse.renamed().containsValue(slot.getKey())
                        && (slot.getValue().path().isEmpty() || reuse.volumes().containsKey(slot.getKey())))
                .flatMap(slot ->
                        reuse.detached().fate(slot.getKey(), reuse.volumes().containsKey(slot.getKey())));
        return Stream.concat(leaving, returning).toList();
    }

    /** One that moves is noted for both slots, in case the update fails between them. */
    Map<String, String> detaching(Config found) {
        var notes = new TreeMap<String, String>();
        diff.leaving().stream()
                .filter(drive -> drive.kind() == Drive.Kind.DISK && drive.belongsTo(guest.id()))
                .forEach(drive -> Stream.of(
                                drive.slot(), diff.reuse().renamed().getOrDefault(drive.slot(), drive.slot()))
                        .forEach(slot -> notes.put(slot, Detached.note(found.text(drive.slot(), "")))));
        return notes;
    }

    private Effect fate(Drive drive, String volume) {
        if (drive.kind() == Drive.Kind.CLOUD_INIT) {
            return Effect.Kind.DISCARDS.saying("the cloud-init volume " + drive.volume() + " will be destroyed");
        }
        return Effect.Kind.DETACHES.saying(drive.slot() + " will be detached; " + volume
                + (drive.belongsTo(guest.id())
                        ? " keeps its data as an unused disk until the VM is destroyed"
                        : " is not the VM's own and keeps its data"));
    }
}
