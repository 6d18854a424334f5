package dev.purlin.proxmox.host;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.Outsider;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a cluster has for tests to build on.
 *
 * @param nodes those that are online
 * @param storages one of the first node's for each kind of content
 * @param bridges the first node's
 * @param lastGuestId no guest has a higher ID
 */
public record Facts(
        String version, List<String> nodes, Map<String, String> storages, List<String> bridges, int lastGuestId) {
    public static Facts of(Outsider api) {
        List<String> nodes = nodes(api);
        var storages = new TreeMap<String, String>();
        for (JsonNode storage : storages(api, nodes.get(0))) {
            for (String content : storage.path("content").asText().split(",", -1)) {
                storages.putIfAbsent(content, storage.path("storage").asText());
            }
        }
        return new Facts(
                api.get("/version").path("version").asText(),
                nodes,
                storages,
                names(api.get("/nodes/" + nodes.get(0) + "/network"), "iface", "type", "bridge"),
                api.call("GET", "/cluster/resources", Map.of("type", "vm"))
                        .valueStream()
                        .mapToInt(guest -> guest.path("vmid").asInt())
                        .max()
                        .orElse(0));
    }

    static List<String> nodes(Outsider api) {
        return names(api.get("/nodes"), "node", "status", "online");
    }

    /** The node's active storages. */
    static List<JsonNode> storages(Outsider api, String node) {
        return api.get("/nodes/" + node + "/storage")
                .valueStream()
                .filter(storage -> storage.path("active").asBoolean())
                .sorted(Comparator.comparing(storage -> storage.path("storage").asText()))
                .toList();
    }

    private static List<String> names(JsonNode rows, String name, String key, String value) {
        return rows.valueStream()
                .filter(row -> row.path(key).asText().equals(value))
                .map(row -> row.path(name).asText())
                .sorted()
                .toList();
    }
}
