package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;

@Doc("Reads a node's processor and memory figures.")
record GetNode(@Doc("The node.") String nodeName) {
    record Result(
            @Doc("The node's name.") String id,

            @Doc("The number of physical cores.") @Param("cpuinfo.cores")
            int cpuCores,

            @Doc("The number of logical processors.") @Param("cpuinfo.cpus")
            int cpuCount,

            @Doc("The number of processor sockets.") @Param("cpuinfo.sockets")
            int cpuSockets,

            @Doc("The processor's model.") @Param("cpuinfo.model")
            String cpuModel,

            @Doc("How busy the processors are, from 0 to 1.") @Param(value = "cpu", via = Load.class)
            double cpuUtilization,

            @Doc("The free memory in bytes.") @Param("memory.free")
            long memoryAvailable,

            @Doc("The memory in use in bytes.") @Param("memory.used")
            long memoryUsed,

            @Doc("All memory in bytes.") @Param("memory.total")
            long memoryTotal,

            @Doc("The seconds since the node started.") long uptime) {}

    static Result find(Proxmox proxmox, GetNode query) {
        JsonNode status = proxmox.at("nodes/{}/status", query.nodeName()).get();
        return Records.with(Codec.decode(status, Result.class), "id", query.nodeName());
    }
}
