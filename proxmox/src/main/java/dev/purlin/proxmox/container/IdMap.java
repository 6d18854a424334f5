package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.ssh.Input;
import dev.purlin.proxmox.ssh.NodeShell;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One {@code lxc.idmap} line. The API shows these lines but cannot write them. */
record IdMap(
        @Doc("Whether it maps users or groups.") @OneOf({"uid", "gid"})
        String type,

        @Doc("The first ID inside the container.") @Range(min = 0)
        long containerId,

        @Doc("The first ID on the host.") @Range(min = 0) long hostId,
        @Doc("How many IDs it maps.") @Range(min = 1) long size) {
    private static final Pattern LINE = Pattern.compile("([ug])\\s+(\\d{1,10})\\s+(\\d{1,10})\\s+(\\d{1,10})");

    static List<IdMap> read(Config config) {
        return config.json()
                .path("lxc")
                .valueStream()
                .filter(entry -> entry.path(0).asText().equals("lxc.idmap"))
                .flatMap(entry -> LINE.matcher(entry.path(1).asText()).results())
                .map(line -> new IdMap(
                        line.group(1) + "id",
                        Long.parseLong(line.group(2)),
                        Long.parseLong(line.group(3)),
                        Long.parseLong(line.group(4))))
                .toList();
    }

    /** One edit, confined to the file's first section: those below it are pending changes and snapshots. */
    static void write(Guest guest, List<IdMap> maps) {
        var command = new ArrayList<>(List.of("sed", "-i"));
        for (IdMap map : maps) {
            command.addAll(List.of(
                    "-e",
                    "1i lxc.idmap: " + map.type.charAt(0) + " " + map.containerId + " " + map.hostId + " " + map.size));
        }
        command.addAll(List.of("-e", "0,/^\\[/{/^lxc\\.idmap *[:=]/d}", "/etc/pve/lxc/" + guest.id() + ".conf"));
        new NodeShell(guest.proxmox(), guest.node()).run(command, Input.NONE);
    }
}
