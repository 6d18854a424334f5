package dev.purlin.proxmox.vm;

import dev.purlin.kit.Effect;
import dev.purlin.kit.Problems;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Changes;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Volumes;
import dev.purlin.proxmox.ssh.NodeShell;
import dev.purlin.proxmox.vm.config.Backing;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.ConfigDiff;
import dev.purlin.proxmox.vm.config.Drive;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What a change does to the volumes of a VM. */
record VmVolumes(Guest guest, ConfigDiff diff) {
    /** Refuses what cannot be done. A clone's volumes are not {@code certain} while its source is yet to be made. */
    void check(Config live, boolean certain, Problems problems) {
        diff.resizes(live).stream()
                .filter(ConfigDiff.Resize::shrinks)
                .forEach(resize -> problems.addNow(PropertyPath.parse(resize.property()), resize.refusal()));
        Proxmox proxmox = guest.proxmox();
        for (Backing backing : diff.attached().values()) {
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

    /** What becomes of the volumes that leave their slots. */
    List<Effect> effects(Guests.Found found) {
        return diff.leaving().stream()
                .map(drive -> fate(drive, Volumes.describe(found, drive.volume())))
                .toList();
    }

    private Effect fate(Drive drive, String volume) {
        if (drive.kind() == Drive.Kind.CLOUD_INIT) {
            return Effect.Kind.DESTROYS.saying("the cloud-init volume " + drive.volume() + " will be destroyed");
        }
        return Effect.Kind.DETACHES.saying(drive.slot() + " will be detached; " + volume
                + (drive.belongsTo(guest.id())
                        ? " keeps its data as an unused disk until the VM is destroyed"
                        : " is not the VM's own and keeps its data"));
    }

    /** Proxmox maps whole storages. One is mapped if all its volumes are due on another, or if the new node lacks it. */
    Collection<String> mapping(Config now, Supplier<Set<String>> onNewNode) {
        var storages = new LinkedHashMap<String, String>();
        List<ConfigDiff.Move> moves = diff.moves(now);
        for (ConfigDiff.Move move : moves) {
            String from = move.drive().storage();
            long along = moves.stream()
                    .filter(other -> other.drive().storage().equals(from)
                            && other.storage().equals(move.storage()))
                    .count();
            long all = now.drives().stream()
                    .filter(drive -> drive.storage().equals(from))
                    .count();
            if (along == all || !onNewNode.get().contains(from)) {
                storages.putIfAbsent(from, from + ":" + move.storage());
            }
        }
        return storages.values();
    }
}
