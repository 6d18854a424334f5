package dev.purlin.proxmox.host;

import dev.purlin.simulator.core.ApiError;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Everything on the host that a test could reach, by name. Settings and grants come with their content. */
record Inventory(Map<String, Object> entries) {
    static Inventory of(Upstream host) {
        var entries = new TreeMap<String, Object>();
        Kind.ALL.forEach(kind -> items(host, kind).forEach(item -> entries.put(item.toString(), true)));
        for (Setting setting : Setting.ALL) {
            paths(host, setting.path())
                    .forEach(path -> readable(() -> Setting.read(host, path)).forEach(data -> entries.put(path, data)));
        }
        host.get("/access/acl")
                .forEach(grant -> entries.put(
                        "the grant of %s on %s to %s"
                                .formatted(grant.get("roleid"), grant.get("path"), grant.get("ugid")),
                        grant));
        return new Inventory(entries);
    }

    static List<Item> items(Upstream host, Kind kind) {
        return paths(host, kind.list())
                .flatMap(list -> readable(() -> kind.rows(host, list))
                        .flatMap(List::stream)
                        .map(row -> new Item(kind, list, row.path(kind.key()).asText())))
                .toList();
    }

    private static Stream<String> paths(Upstream host, String template) {
        if (!template.contains("*")) {
            return Stream.of(template);
        }
        return Facts.nodes(host).stream().flatMap(node -> {
            String path = template.replaceFirst("\\*", node);
            return path.contains("*")
                    ? Facts.storages(host, node).stream()
                            .map(storage ->
                                    path.replace("*", storage.path("storage").asText()))
                    : Stream.of(path);
        });
    }

    /** What cannot be read, such as ZFS pools without ZFS, is closed to the tests too. */
    static <T> Stream<T> readable(Supplier<T> read) {
        try {
            return Stream.of(read.get());
        } catch (ApiError e) {
            return Stream.empty();
        }
    }

    boolean has(Item item) {
        return entries.containsKey(item.toString());
    }

    List<String> changesSince(Inventory before) {
        return Stream.concat(before.entries.keySet().stream(), entries.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(before.entries.get(name), entries.get(name)))
                .map(name -> name
                        + (!entries.containsKey(name)
                                ? " is gone"
                                : before.entries.containsKey(name) ? " has changed" : " is new"))
                .toList();
    }
}
