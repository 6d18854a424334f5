package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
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

    String line() {
        return "lxc.idmap: " + type.charAt(0) + " " + containerId + " " + hostId + " " + size;
    }
}
