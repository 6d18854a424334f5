package dev.purlin.proxmox.node;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Comparator;
import java.util.List;

@Doc(
        "Lists the cluster's nodes, sorted by name. The lists run in step, and a node that is offline has zero for its figures.")
record GetNodes() {
    record Result(
            @Doc("Always `nodes`.") String id,
            @Doc("The names.") List<String> names,
            @Doc("Whether each is online.") List<Boolean> onlines,

            @Doc("The number of logical processors of each.")
            List<Integer> cpuCounts,

            @Doc("How busy the processors of each are, from 0 to 1.")
            List<Double> cpuUtilizations,

            @Doc("All the memory of each, in bytes.") List<Long> memoryAvailables,
            @Doc("The memory that each uses, in bytes.") List<Long> memoryUseds,

            @Doc("The fingerprint of each one's certificate.")
            List<String> sslFingerprints,

            @Doc("The subscription level of each.") List<String> supportLevels,
            @Doc("The seconds since each started.") List<Long> uptimes) {}

    private record Node(
            String node,
            String status,
            int maxcpu,
            @Param(via = Load.class) double cpu,
            long maxmem,
            long mem,
            @Param("ssl_fingerprint") String fingerprint,
            String level,
            long uptime) {}

    static Result find(Proxmox proxmox) {
        List<Node> nodes = proxmox.at("nodes")
                .get()
                .valueStream()
                .map(json -> Codec.decode(json, Node.class))
                .sorted(Comparator.comparing(Node::node))
                .toList();
        return new Result(
                "nodes",
                nodes.stream().map(Node::node).toList(),
                nodes.stream().map(node -> node.status().equals("online")).toList(),
                nodes.stream().map(Node::maxcpu).toList(),
                nodes.stream().map(Node::cpu).toList(),
                nodes.stream().map(Node::maxmem).toList(),
                nodes.stream().map(Node::mem).toList(),
                nodes.stream().map(Node::fingerprint).toList(),
                nodes.stream().map(Node::level).toList(),
                nodes.stream().map(Node::uptime).toList());
    }
}
