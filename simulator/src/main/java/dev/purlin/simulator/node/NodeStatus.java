package dev.purlin.simulator.node;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.http.Certificates;
import java.util.List;

/** Versions, and the hardware that every node claims to have. */
public final class NodeStatus {
    private static final long GIB = 1L << 30;
    private static final long MEMORY = 64 * GIB;
    private static final long MEMORY_USED = 4 * GIB;
    private static final int CPUS = 16;
    private static final double LOAD = 0.02;
    private static final int UPTIME = 86_400;
    private static final String REPOSITORY = "42db4a6cf33dac83";

    private NodeStatus() {}

    static void register(Routes routes) {
        routes.get("/version").anyUser().returns(NodeStatus::version);
        routes.get("/nodes/{node}/version").anyUser().returns(NodeStatus::version);
        routes.get("/nodes")
                .anyUser()
                .returns(call -> Cluster.NODES.stream()
                        .map(node -> summary(call, node)
                                .put("ssl_fingerprint", NodeCertificates.fingerprint(Certificates.SERVER))));
        routes.get("/nodes/{node}/status").needs("/nodes/{node}", "Sys.Audit").returns(NodeStatus::status);
    }

    /** A node's entry in lists. It has figures only while the node is up, and for those who may audit it. */
    public static ObjectNode summary(Call call, String node) {
        boolean online = call.cluster().online(node);
        ObjectNode summary = Json.object(
                "id", "node/" + node, "type", "node", "node", node, "status", online ? "online" : "offline");
        if (online && call.can("/nodes/" + node, "Sys.Audit")) {
            summary.setAll(Json.object(
                    "cpu", LOAD, "maxcpu", CPUS, "mem", MEMORY_USED, "maxmem", MEMORY, "uptime", UPTIME, "level", ""));
        }
        return summary;
    }

    private static ObjectNode version(Call call) {
        String release = call.cluster().majorVersion() + ".1";
        return Json.object("release", release, "version", release + ".4", "repoid", REPOSITORY);
    }

    private static ObjectNode status(Call call) {
        long free = MEMORY - MEMORY_USED;
        return Json.object(
                "boot-info", Json.object("mode", "efi", "secureboot", false),
                "cpu", LOAD,
                "cpuinfo",
                        Json.object(
                                "cores",
                                CPUS / 2,
                                "cpus",
                                CPUS,
                                "sockets",
                                1,
                                "model",
                                "Simulated CPU",
                                "mhz",
                                "3000.000"),
                "current-kernel",
                        Json.object(
                                "machine",
                                "x86_64",
                                "release",
                                "6.17.2-1-pve",
                                "sysname",
                                "Linux",
                                "version",
                                "#1 SMP"),
                "loadavg", List.of("0.32", "0.30", "0.25"),
                "memory", Json.object("total", MEMORY, "used", MEMORY_USED, "free", free, "available", free),
                "swap", Json.object("total", 8 * GIB, "used", 0, "free", 8 * GIB),
                "rootfs", Json.object("total", 96 * GIB, "used", 6 * GIB, "free", 90 * GIB, "avail", 85 * GIB),
                "pveversion", "pve-manager/" + version(call).get("version").asText() + "/" + REPOSITORY,
                "uptime", UPTIME);
    }
}
