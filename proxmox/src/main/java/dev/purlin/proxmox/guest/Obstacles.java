package dev.purlin.proxmox.guest;

import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Words;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.needs.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What in a guest as it is forbids a step. */
record Obstacles(Guest guest) {
    Need toTemplate() {
        return Need.of(
                "template",
                look -> Optional.of(snapshots(look))
                        .filter(names -> !names.isEmpty())
                        .map(names -> Lack.of(
                                "cannot be set while " + guest + " has snapshots; delete " + Words.some(names))));
    }

    /** Proxmox would have to keep the old volume for the snapshot. */
    Need toMove(Changes.Move move) {
        return Need.of(
                move.property(),
                look -> Optional.of(snapshots(look).stream()
                                .filter(name -> holds(look, name, move.volume()))
                                .toList())
                        .filter(names -> !names.isEmpty())
                        .map(names -> Lack.of("would move " + move.volume() + ", which a snapshot holds; delete "
                                + Words.some(names) + " first")));
    }

    private List<String> snapshots(Look look) {
        return look.once(
                "snapshots of " + guest,
                () -> guest.at("snapshot").get().findValuesAsText("name").stream()
                        .filter(name -> !name.equals("current"))
                        .sorted()
                        .toList());
    }

    private boolean holds(Look look, String snapshot, String volume) {
        return Volumes.keysOf(look.once(
                        "snapshot " + snapshot + " of " + guest,
                        () -> guest.at("snapshot", snapshot, "config").get()))
                .entrySet()
                .stream()
                .anyMatch(key -> Volumes.isKey(key.getKey())
                        && Volumes.id(key.getValue()).equals(volume));
    }

    /**
     * @param config the keys as they are when it migrates
     * @param moved the storages whose volumes go to another on the way
     */
    List<Need> toMigration(Map<String, String> config, String target, Set<String> moved, boolean live) {
        var needs = new ArrayList<>(List.of(Demands.online(guest.proxmox(), target)));
        config.forEach((key, value) -> needs.add(Need.of(
                "nodeName",
                look -> (Volumes.isKey(key) ? volume(look, key, value, target, moved) : device(key, value, live))
                        .map(why -> Lack.of("cannot take " + guest + " to " + target + ": " + why)))));
        return needs;
    }

    private Optional<String> volume(Look look, String key, String value, String target, Set<String> moved) {
        String id = Volumes.id(value);
        if (!Volumes.isOnStorage(id)) {
            return Optional.of(key + " is "
                            + (id.equals("cdrom")
                                    ? "the host's own CD drive; set its fileId to none first"
                                    : "the path " + id + " on the host"))
                    .filter(why -> !id.equals("none") && !value.contains("shared=1"));
        }
        Storage here = Storage.of(guest.proxmox(), guest.node(), id);
        if (Volumes.isDisc(value)
                && here.status(look)
                        .filter(row -> !Loose.flag(row.path("shared")))
                        .isPresent()) {
            return Optional.of(key + " holds " + id + ", which only " + guest.node()
                    + " has; take it out first, in a run of its own");
        }
        return Optional.of(key + " is on " + here.id() + ", which is not available there")
                .filter(why -> !key.startsWith("unused")
                        && !moved.contains(here.id())
                        && new Storage(guest.proxmox(), target, here.id())
                                .lack(look, "")
                                .filter(Lack::stops)
                                .isPresent());
    }

    /** A mapped PCI device may be one that can migrate while it runs. */
    private Optional<String> device(String key, String value, boolean live) {
        boolean mapped = value.contains("mapping=");
        boolean bound = guest.kind() == GuestKind.VM
                && switch (key.replaceFirst("\\d+$", "")) {
                    case "hostpci" -> !mapped;
                    case "usb" ->
                        mapped ? live : !value.toLowerCase(Locale.ROOT).contains("spice");
                    case "serial" -> !value.equals("socket");
                    case "virtiofs", "amd-sev" -> live;
                    case "parallel", "ivshmem" -> true;
                    default -> false;
                };
        return Optional.of(key + " ties it to its node"
                        + (live && (mapped || !key.matches("(hostpci|usb|serial|parallel|ivshmem).*"))
                                ? " while it runs"
                                : ""))
                .filter(why -> bound);
    }
}
