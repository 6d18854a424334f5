package dev.purlin.proxmox.jobs;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;

@Doc("Lists the replication jobs of the guests that the user may audit.")
record GetReplications() {

    record Result(
            @Doc("Always `replications`.") String id,
            @Doc("The jobs, sorted by ID.") List<Job> replications) {}

    record Job(
            @Inline GetReplication.Result settings,

            @Doc("`local` or `full` while the job is being removed.") @Param("remove_job")
            String removeJob) {}

    static Result find(Proxmox proxmox) {
        return new Result("replications", Replication.SECTION.all(proxmox, Job.class));
    }
}
