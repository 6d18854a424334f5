package dev.purlin.proxmox.jobs;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.EscapedComment;
import dev.purlin.proxmox.format.Trimmed;
import java.util.Optional;

@Doc("A job that copies a guest's ZFS volumes to another node on a schedule. Deleting it removes the copies.")
@ImportId("<vmId>-<jobnum>")
@Present
record Replication(
        @Doc(Replication.ID) @Key @Replaces @As(Forms.ReplicationId.class) @Param("id")
        String resourceId,

        @Doc(Replication.TYPE) @Replaces @OneOf("local") String type,
        @Doc(Replication.TARGET) @Replaces String target,

        @Doc(Replication.SCHEDULE)
        @Shared(unset = Replication.QUARTER_HOURLY)
        @Present
        @As(Trimmed.Line.class)
        @Param(absent = Replication.QUARTER_HOURLY)
        Optional<String> schedule,

        @Doc(Replication.RATE) @Range(min = 1) Optional<Double> rate,
        @Doc(Replication.DISABLE) @Default("false") boolean disable,

        @Doc(Replication.COMMENT) @As(EscapedComment.OneLine.class)
        Optional<String> comment,

        @Doc(Replication.GUEST) @Output(stable = true) @From("resourceId")
        Optional<Integer> guest,

        @Doc(Replication.NUMBER) @Output(stable = true) @From("resourceId")
        Optional<Integer> jobnum,

        @Doc(Replication.SOURCE) @Output Optional<String> source) {

    static final String ID = "The guest's ID and the job's number, as in `100-0`.";
    static final String TYPE = "Always `local`, for a node of the same cluster.";
    static final String TARGET = "The node that takes the copies.";
    static final String SCHEDULE = "When the job runs, as a calendar event; every 15 minutes by default.";
    static final String RATE = "The limit on the transfer, in megabytes per second.";
    static final String DISABLE = "Whether the job is switched off.";
    static final String COMMENT = "A note on the job.";
    static final String GUEST = "The guest's ID.";
    static final String NUMBER = "The job's number among those of its guest.";
    static final String SOURCE = "The node that the guest is copied from.";
    static final String QUARTER_HOURLY = "*/15";

    static final Section<Replication> SECTION =
            Section.of(Replication.class, "replication job", "cluster/replication", Section.Trait.DIGEST);
}
