package dev.purlin.proxmox.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Ref;
import dev.purlin.kit.request.Wait;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Sections;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The lifecycle of replication jobs. */
final class Replications extends Sections<Replication> {
    private static final Duration REMOVAL_TIMEOUT = Duration.ofMinutes(10);

    Replications(Proxmox proxmox) {
        super(proxmox, Replication.SECTION);
    }

    /**
     * Proxmox turns a job round when its guest moves to the target. Reporting that as a new target would have the job
     * replaced, which removes the copies and then fails.
     */
    @Override
    protected Replication decode(JsonNode json, Replication known) {
        Replication live = super.decode(json, known);
        return live.source().equals(Optional.of(known.target())) ? Records.with(live, "target", known.target()) : live;
    }

    /** A delete only marks the job. Its ID, its target and its guest stay tied up until the scheduler has removed it. */
    @Override
    public void delete(Ref<Replication> ref) {
        super.delete(ref);
        Replication known = identified(ref);
        new Wait(REMOVAL_TIMEOUT, "waiting for Proxmox VE to remove the copies")
                .require(
                        () -> fetch(known).filter(Replications::isMarked).isEmpty(),
                        "replication job " + ref.id()
                                + " is marked for removal but still there; check that both of its nodes are up, and see the job's log");
    }

    /** A guest has one job for each target. */
    @Override
    public boolean collides(Replication recorded, Replication declared) {
        return recorded.target().equals(declared.target()) && guestOf(recorded).equals(guestOf(declared));
    }

    private static String guestOf(Replication job) {
        return job.resourceId().replaceFirst("-.*", "");
    }

    private static boolean isMarked(JsonNode job) {
        return job.has("remove_job");
    }

    @Override
    protected List<Need> alsoNeeds(Act act, Replication job, Look look) {
        String guest = "/vms/" + job.resourceId().replaceFirst("-.*", "");
        // Before Proxmox VE 9 it was the storages' administrators who could replicate.
        return List.of(Privilege.on(proxmox, guest, act == Act.READ ? "VM.Audit" : "VM.Replicate")
                .listed());
    }
}
