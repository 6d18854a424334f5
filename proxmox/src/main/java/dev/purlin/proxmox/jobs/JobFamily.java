package dev.purlin.proxmox.jobs;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class JobFamily {
    private JobFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:backup/job:Job", BackupJob.class, BackupJobs::new);
        registry.resource("proxmoxve:index/replication:Replication", Replication.class, Replications::new);
        registry.function(
                "proxmoxve:backup/getJobs:getJobs",
                GetJobs.class,
                GetJobs.Result.class,
                (proxmox, query) -> GetJobs.find(proxmox));
        registry.function(
                "proxmoxve:index/getReplication:getReplication",
                GetReplication.class,
                GetReplication.Result.class,
                GetReplication::find);
        registry.function(
                "proxmoxve:index/getReplications:getReplications",
                GetReplications.class,
                GetReplications.Result.class,
                (proxmox, query) -> GetReplications.find(proxmox));
    }
}
