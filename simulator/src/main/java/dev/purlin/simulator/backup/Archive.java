package dev.purlin.simulator.backup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Kind;
import dev.purlin.simulator.storage.Volume;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * What one backup holds. Pending changes, snapshots and unused disks are not in it.
 *
 * @param type {@code qemu} or {@code lxc}
 * @param disks the volume of each drive whose data is in it
 * @param firewall gives a guest the firewall file that was saved
 */
public record Archive(String type, ObjectNode config, Map<String, Volume> disks, Consumer<Guest> firewall) {
    static Archive of(Kind kind, Guest guest) {
        ObjectNode config = guest.config().deepCopy();
        config.remove(Json.keys(config).stream()
                .filter(key -> key.matches("lock|parent|unused\\d+"))
                .toList());
        var disks = new TreeMap<String, Volume>();
        kind.attached(config).stream()
                .filter(drive -> isIncluded(guest, drive))
                .forEach(drive -> disks.put(drive.key(), kind.disks().get(guest.node(), drive.volid())));
        return new Archive(guest.type(), config, disks, kind.ties().firewall(guest));
    }

    /** A machine's disks are in unless they opt out; a container's mount points only if they opt in. */
    private static boolean isIncluded(Guest guest, Drive drive) {
        if (drive.isHostPath()) {
            return false;
        } else if (drive.key().equals("efidisk0")) {
            return guest.config().path("bios").asText().equals("ovmf");
        }
        return guest.isVm()
                ? !drive.option("backup").equals("0")
                : drive.key().equals("rootfs") || drive.option("backup").equals("1");
    }

    /** The configuration file in it. */
    String text() {
        var text = new StringBuilder();
        config.path("description")
                .asText()
                .lines()
                .forEach(line -> text.append('#').append(escaped(line)).append('\n'));
        Json.keys(config).stream()
                .filter(key -> !key.equals("description"))
                .sorted()
                .forEach(key -> text.append(key + ": " + config.get(key).asText() + "\n"));
        if (type.equals("qemu")) {
            disks.forEach((key, volume) -> text.append(
                    "#qmdump#map:%1$s:drive-%1$s:%2$s:%3$s:\n".formatted(key, volume.storage(), volume.format())));
        }
        return text.toString();
    }

    private static String escaped(String line) {
        var text = new StringBuilder();
        for (byte next : line.getBytes(StandardCharsets.UTF_8)) {
            boolean plain = next >= ' ' && next <= '~' && next != ':' && next != '%';
            text.append(plain ? Character.toString(next) : "%%%02X".formatted(next));
        }
        return text.toString();
    }
}
