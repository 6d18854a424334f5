package dev.purlin.proxmox.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Sections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The lifecycle of backup jobs. {@code maxfiles} is sent as the retention that older servers turn it into. */
final class BackupJobs extends Sections<BackupJob> {
    private static final String RETENTION = "prune-backups";

    BackupJobs(Proxmox proxmox) {
        super(proxmox, BackupJob.SECTION);
    }

    @Override
    protected Params creating(BackupJob declared) {
        return super.creating(declared).set(RETENTION, retention(declared));
    }

    @Override
    protected Params updating(JsonNode json, BackupJob live, Update<BackupJob> update) {
        Params changes = super.updating(json, live, update);
        BackupJob given = update.given();
        if (given.maxfiles().equals(update.recorded().maxfiles())
                || !given.pruneBackups().isEmpty()) {
            return changes;
        }
        Optional<String> held =
                Optional.of(PropertyString.parse(json.path(RETENTION), "").toString());
        if (!live.pruneBackups().equals(update.recorded().pruneBackups())
                && !held.equals(retention(update.recorded()))) {
            update.overwrites(List.of("pruneBackups"));
        }
        return changes.unset(RETENTION).set(RETENTION, retention(given));
    }

    private static Optional<String> retention(BackupJob job) {
        return job.maxfiles().map(count -> count == 0 ? "keep-all=1" : "keep-last=" + count);
    }

    @Override
    protected List<Need> alsoNeeds(Act act, BackupJob job, Look look) {
        Value properties = Records.toValue(job);
        Stream<Privilege> fleecing = Stream.of(
                        properties.get("fleecing").get("storage").text())
                .filter(storage -> !storage.isEmpty())
                .map(storage -> Privilege.on(proxmox, "/storage/" + storage, "Datastore.AllocateSpace")
                        .listed());
        return act == Act.READ
                ? List.of()
                : Stream.<Need>concat(
                                Stream.of(Privilege.on(
                                        proxmox,
                                        "/storage/" + properties.get("storage").text(),
                                        "Datastore.Allocate")),
                                fleecing)
                        .toList();
    }
}
