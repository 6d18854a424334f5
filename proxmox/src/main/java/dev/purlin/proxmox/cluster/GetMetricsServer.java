package dev.purlin.proxmox.cluster;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Proxmox;

@Doc("Reads a server that the cluster sends its metrics to.")
record GetMetricsServer(@Doc("The name of the entry.") String name) {
    record Result(
            @Doc("The name of the entry.") String id,
            @Inline MetricsServer.Target target,
            @Inline MetricsServer.OpenTelemetry opentelemetry) {}

    static Result find(Proxmox proxmox, GetMetricsServer query) {
        Result found = MetricsServers.SECTION.get(proxmox, query, Result.class);
        // Left empty, this would read as false, which is the opposite of what Proxmox does.
        boolean verifies = found.opentelemetry()
                .opentelemetryVerifySsl()
                .orElse(found.target().type().equals("opentelemetry"));
        return Records.with(found, "opentelemetryVerifySsl", verifies);
    }
}
