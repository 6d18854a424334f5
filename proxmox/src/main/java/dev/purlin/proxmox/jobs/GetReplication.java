package dev.purlin.proxmox.jobs;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;

@Doc("Reads a replication job.")
record GetReplication(
        @Doc(Replication.ID) @As(Forms.ReplicationId.class) String id) {

    record Result(
            @Doc(Replication.ID) String id,
            @Doc(Replication.TYPE) String type,
            @Doc(Replication.TARGET) String target,

            @Doc(Replication.SCHEDULE) @Param(absent = Replication.QUARTER_HOURLY)
            String schedule,

            @Doc(Replication.RATE) double rate,
            @Doc(Replication.DISABLE) boolean disable,
            @Doc(Replication.COMMENT) String comment,
            @Doc(Replication.GUEST) int guest,
            @Doc(Replication.NUMBER) int jobnum,
            @Doc(Replication.SOURCE) String source) {}

    static Result find(Proxmox proxmox, GetReplication query) {
        return Replication.SECTION.get(proxmox, query, Result.class);
    }
}
