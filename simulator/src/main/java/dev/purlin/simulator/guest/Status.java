package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Json;
import java.util.stream.Stream;

/** How a guest shows in lists. Nothing runs, so its load is zero. */
final class Status {
    private Status() {}

    /** In {@code /cluster/resources} and in a pool. */
    static ObjectNode summary(Guest guest) {
        ObjectNode summary = common(guest)
                .setAll(Json.object(
                        "id", guest.type() + "/" + guest.vmid(),
                        "type", guest.type(),
                        "node", guest.node(),
                        "status", guest.status(),
                        "template", guest.isTemplate(),
                        "maxcpu", cpus(guest),
                        "pool", guest.pool().orElse(null)));
        zero(summary, "memhost diskread diskwrite");
        return summary.path("tags").asText().isBlank() ? summary.without("tags") : summary;
    }

    /** In its node's list. */
    static ObjectNode listed(Kind kind, Guest guest) {
        ObjectNode config = kind.shown(guest.config().deepCopy());
        ObjectNode row = common(guest)
                .setAll(Json.object(
                        "status",
                        guest.running() ? "running" : "stopped",
                        "cpus",
                        cpus(guest),
                        "tags",
                        config.get("tags"),
                        "template",
                        guest.isTemplate() ? 1 : null));
        if (guest.running()) {
            row.put("pid", 10_000 + guest.vmid());
            Stream.of("cpu", "io", "memory")
                    .forEach(what -> zero(row, "pressure%1$ssome pressure%1$sfull".formatted(what)));
        }
        if (!guest.isVm()) {
            zero(row, "swap diskread diskwrite");
            return row.put("type", "lxc").put("maxswap", config.path("swap").asLong(0) << 20);
        }
        if (config.path("balloon").asLong() != 0) {
            row.put("balloon_min", config.path("balloon").asLong() << 20);
            row.put("shares", config.path("shares").asInt(1000));
        }
        if (Json.keys(config).stream().anyMatch(key -> key.startsWith("serial"))) {
            row.put("serial", 1);
        }
        return row.put("memhost", 0);
    }

    /** In {@code status/current}. */
    static ObjectNode current(Kind kind, Guest guest) {
        ObjectNode row = listed(kind, guest);
        Ties.Ha ha = kind.ties().ha();
        ObjectNode managed = row.putObject("ha").put("managed", ha.manages(guest) ? 1 : 0);
        if (ha.manages(guest)) {
            managed.set("state", Json.of(ha.state(guest).orElse(null)));
        }
        if (guest.isVm()) {
            row.put("qmpstatus", guest.status());
            Json.keys(guest.config()).stream()
                    .filter(key -> guest.running() && key.matches("net\\d+"))
                    .forEach(key -> zero(
                            row.withObjectProperty("nics").putObject("tap" + guest.vmid() + "i" + key.substring(3)),
                            "netin netout"));
        }
        return row.setAll(kind.details(guest));
    }

    private static ObjectNode common(Guest guest) {
        ObjectNode config = guest.config();
        String memory = config.path("memory").asText("512").replaceFirst("\\D*(\\d+).*", "$1");
        String name = guest.isVm()
                ? config.path("name").asText("VM " + guest.vmid())
                : config.path("hostname").asText("CT" + guest.vmid());
        ObjectNode row = Json.object(
                "vmid", guest.vmid(),
                "name", name,
                "maxmem", Long.parseLong(memory) << 20,
                "maxdisk", bootDiskSize(guest),
                "uptime", guest.running() ? 1 : 0,
                "tags", config.get("tags"),
                "lock", config.get("lock"));
        zero(row, "cpu mem disk netin netout");
        return row;
    }

    private static int cpus(Guest guest) {
        ObjectNode config = guest.config();
        return config.path("vcpus")
                .asInt(config.path("cores").asInt(1) * config.path("sockets").asInt(1));
    }

    private static long bootDiskSize(Guest guest) {
        ObjectNode config = guest.config();
        String order = config.path("boot").asText().replaceFirst(".*order=", "");
        return Json.split(guest.isVm() ? order + ";" + config.path("bootdisk").asText() : "rootfs").stream()
                .map(key -> config.path(key).asText())
                .filter(drive -> drive.contains(",size=") && !drive.contains("media=cdrom"))
                .mapToLong(drive -> Drive.bytes(drive.replaceFirst(".*,size=([^,]+).*", "$1")))
                .findFirst()
                .orElse(0);
    }

    private static void zero(ObjectNode row, String keys) {
        Json.split(keys).forEach(key -> row.put(key, 0));
    }
}
