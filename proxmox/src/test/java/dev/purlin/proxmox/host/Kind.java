package dev.purlin.proxmox.host;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A kind of object that tests may make. A write to anything else, but for a {@link Setting}, is refused.
 *
 * @param list the path of its list, where {@code *} stands for a name; each object is one step further down
 * @param key what names an object in the list's rows
 * @param parameter what names it in a request to the list's path
 */
record Kind(String list, String key, String parameter, Removal removal) {
    interface Removal {
        void remove(Upstream host, String path, JsonNode row);
    }

    static final Kind GUEST = new Kind("/cluster/resources", "vmid", "vmid", Kind::removeGuest);
    static final Kind VOLUME = of("/nodes/*/storage/*/content", "volid").removedBy((host, path, row) -> {
        if (row.path("protected").asInt() == 1) {
            host.put(path, "{protected: 0}");
        }
        host.delete(path);
    });
    static final Kind USER = of("/access/users", "userid");
    static final Kind GROUP = of("/access/groups", "groupid");
    static final Kind STORAGE = of("/storage", "storage");
    static final Kind FABRIC = of("/cluster/sdn/fabrics/fabric", "id").removedBy(Kind::removeFabric);

    static final List<Kind> ALL = List.of(
            GUEST,
            VOLUME,
            USER,
            GROUP,
            STORAGE,
            FABRIC,
            of("/access/roles", "roleid"),
            of("/access/domains", "realm"),
            of("/pools", "poolid").removedBy(Kind::removePool),
            of("/cluster/acme/plugins", "plugin").createdWith("id"),
            of("/cluster/backup", "id"),
            of("/cluster/replication", "id").removedWith("force"),
            of("/cluster/jobs/realm-sync", "id"),
            of("/cluster/metrics/server", "id"),
            of("/cluster/firewall/aliases", "name"),
            of("/cluster/firewall/ipset", "name").removedWith("force"),
            of("/cluster/firewall/groups", "group").removedBy((host, path, row) -> {
                removeRules(host, path);
                host.delete(path);
            }),
            of("/cluster/ha/groups", "group"),
            of("/cluster/ha/resources", "sid"),
            of("/cluster/ha/rules", "rule"),
            of("/cluster/mapping/dir", "id"),
            of("/cluster/mapping/pci", "id"),
            of("/cluster/mapping/usb", "id"),
            of("/cluster/sdn/controllers", "controller"),
            of("/cluster/sdn/dns", "dns"),
            of("/cluster/sdn/ipams", "ipam"),
            of("/cluster/sdn/zones", "zone"),
            of("/cluster/sdn/vnets", "vnet").removedBy((host, path, row) -> {
                removeAll(host, path + "/subnets", "subnet");
                host.delete(path);
            }),
            of("/nodes/*/network", "iface"),
            of("/nodes/*/ceph/pool", "pool_name").createdWith("name").removedWith("force"),
            of("/nodes/*/disks/zfs", "name").removedWith("cleanup-disks"));

    private static Kind of(String list, String key) {
        return new Kind(list, key, key, (host, path, row) -> host.delete(path));
    }

    private Kind createdWith(String name) {
        return new Kind(list, key, name, removal);
    }

    private Kind removedWith(String flag) {
        return removedBy((host, path, row) -> host.call("DELETE", path, Map.of(flag, "1")));
    }

    private Kind removedBy(Removal other) {
        return new Kind(list, key, parameter, other);
    }

    List<JsonNode> rows(Upstream host, String path) {
        return host.rows(path, equals(GUEST) ? Map.of("type", "vm") : Map.of());
    }

    /** Some kinds ignore case, and an HA resource may go without its type; taking both for all errs on the safe side. */
    Optional<JsonNode> find(Upstream host, String path, String id) {
        return rows(host, path).stream()
                .filter(row -> bare(row.path(key).asText()).equalsIgnoreCase(bare(id)))
                .findFirst();
    }

    static String bare(String id) {
        return id.replaceFirst("^(vm|ct):(?=\\d+$)", "");
    }

    static void removeRules(Upstream host, String list) {
        host.get(list).forEach(rule -> host.delete(list + "/0"));
    }

    private static void removeAll(Upstream host, String list, String key) {
        host.get(list).forEach(row -> host.delete(list + "/" + row.path(key).asText()));
    }

    private static void removeFabric(Upstream host, String path, JsonNode row) {
        removeAll(host, "/cluster/sdn/fabrics/node/" + row.path("id").asText(), "node_id");
        host.delete(path);
    }

    private static void removePool(Upstream host, String path, JsonNode row) {
        String id = row.path("poolid").asText();
        for (JsonNode member :
                host.call("GET", "/pools", Map.of("poolid", id)).path(0).path("members")) {
            boolean guest = member.has("vmid");
            String name = member.path(guest ? "vmid" : "storage").asText();
            host.call("PUT", "/pools", Map.of("poolid", id, "delete", "1", guest ? "vms" : "storage", name));
        }
        host.call("DELETE", "/pools", Map.of("poolid", id));
    }

    private static void removeGuest(Upstream host, String path, JsonNode row) {
        String guest =
                "/nodes/" + row.path("node").asText() + "/" + row.path("id").asText();
        JsonNode config = host.get(guest + "/config");
        if (config.has("lock") && guest.contains("/qemu/")) {
            host.put(guest + "/config", "{delete: 'lock', skiplock: 1}");
        }
        if (!host.get(guest + "/status/current").path("status").asText().equals("stopped")) {
            host.post(guest + "/status/stop", "{}");
        }
        if (config.path("protection").asInt() == 1) {
            host.put(guest + "/config", "{protection: 0}");
        }
        host.delete(guest);
    }
}
