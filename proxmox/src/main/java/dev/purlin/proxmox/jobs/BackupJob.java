package dev.purlin.proxmox.jobs;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Rewritten;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.Trimmed;
import dev.purlin.proxmox.format.Unescaped;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Doc("A job that backs up guests on a schedule. Options that are unset come from each node's `/etc/vzdump.conf`.")
@ImportId("<resourceId>")
@Present
@Exact
record BackupJob(
        @Doc("The job's ID.") @Key @Replaces @Param("id") String resourceId,
        @Doc(BackupJob.SCHEDULE) @As(Trimmed.Line.class) String schedule,

        @Doc("Refused, since Proxmox does not take it beside `schedule`.") @Param(Param.BY_HAND)
        Optional<String> starttime,

        @Doc(BackupJob.STORAGE) @Param(always = true) String storage,

        @Doc(BackupJob.ENABLED) @Shared @Default("true") @Param(absent = "1")
        boolean enabled,

        @Doc("Whether a run that was missed is made up for.") @Shared @Default("false")
        boolean repeatMissed,

        @Doc(BackupJob.NODE) Optional<String> node,

        @Doc(BackupJob.GUESTS) @As(Forms.GuestId.class) @Param("vmid")
        Set<String> vmids,

        @Doc(BackupJob.POOL) Optional<String> pool,
        @Doc(BackupJob.ALL) @Default("false") boolean all,

        @Doc(BackupJob.EXCLUDES) @As(Forms.GuestId.class) @Param("exclude")
        Set<String> excludes,

        @Doc("Shell patterns for the files to leave out of containers' backups.")
        @As(Unescaped.class)
        @Param(value = "exclude-path", repeated = true)
        List<String> excludePaths,

        @Doc("Whether temporary files and logs are left out, as they are by default.")
        @Shared(unset = "true")
        @Present
        @Param(absent = "1")
        Optional<Boolean> stdexcludes,

        @Doc(BackupJob.MODE) @Shared @Present @OneOf({"snapshot", "suspend", "stop"})
        Optional<String> mode,

        @Doc(BackupJob.COMPRESS) @Shared @Present @OneOf({"0", "1", "gzip", "lzo", "zstd"})
        Optional<String> compress,

        @Doc("The threads that pigz uses in place of gzip: 0 for no pigz, 1 for half the cores.")
        Optional<Integer> pigz,

        @Doc("The threads that zstd uses; 0 for half the cores.")
        Optional<Integer> zstd,

        @Doc("The limit on I/O, in KiB per second; 0 for none.")
        @Shared(unset = "0")
        @Present
        @Range(min = 0)
        @Param(absent = "0")
        Optional<Integer> bwlimit,

        @Doc("The I/O priority under the BFQ scheduler: 7 by default, 8 for idle.")
        @Shared(unset = "7")
        @Present
        @Range(min = 0, max = 8)
        @Param(absent = "7")
        Optional<Integer> ionice,

        @Doc("Settings that trade load for speed.") Optional<Performance> performance,

        @Doc("A cache that spares running virtual machines from waiting for the backup.")
        Optional<Fleecing> fleecing,

        @Doc("How Proxmox Backup Server finds the changed files of containers.") @OneOf({"legacy", "data", "metadata"})
        Optional<String> pbsChangeDetectionMode,

        @Doc("The minutes to wait for another backup to end.") @Range(min = 0)
        Optional<Integer> lockwait,

        @Doc("The minutes to wait for a guest to stop.") @Range(min = 0)
        Optional<Integer> stopwait,

        @Doc(BackupJob.RETENTION) @Shared @Present @Rewritten @As(Forms.Count.class)
        Map<String, String> pruneBackups,

        @Doc("A short way to write `keep-last` in `pruneBackups`; 0 keeps all.") @Kept @Range(min = 0)
        Optional<Integer> maxfiles,

        @Doc("Whether older backups are pruned after a run, as they are by default.")
        @Shared(unset = "true")
        @Present
        @Param(absent = "1")
        Optional<Boolean> remove,

        @Doc(BackupJob.PROTECTED) @Named("protected") @Shared @Default("false")
        boolean protect,

        @Doc(BackupJob.NOTES) @As(NotesTemplate.class) @Param(via = NotesTemplate.class)
        Optional<String> notesTemplate,

        @Doc(BackupJob.RECIPIENTS) @Param("mailto") Set<String> mailtos,

        @Doc(BackupJob.MAIL) @Shared @Present @OneOf({"always", "failure"})
        Optional<String> mailnotification,

        @Doc("The hook script on the nodes. Only `root@pam` with a password may set it.")
        @As(Unescaped.class)
        @Param(via = Unescaped.class)
        Optional<String> script,

        @Doc("The directory for temporary files. Only `root@pam` with a password may set it.")
        @As(Unescaped.class)
        @Param(via = Unescaped.class)
        Optional<String> tmpdir)
        implements Checked {

    static final String SCHEDULE = "When the job runs, as a calendar event such as `sat 02:30`.";
    static final String STORAGE = "The storage that takes the backups.";
    static final String ENABLED = "Whether the job runs.";
    static final String NODE = "The only node whose guests are backed up.";
    static final String GUESTS = "The IDs of the guests to back up.";
    static final String POOL = "The pool whose guests are backed up.";
    static final String ALL = "Whether every guest is backed up.";
    static final String EXCLUDES = "The IDs of the guests that `all` leaves out.";
    static final String MODE = "How a running guest is held still.";
    static final String COMPRESS = "The compression: `0` is none and `1` is `lzo`.";
    static final String RETENTION = "How many backups to keep, under keys such as `keep-last` and `keep-daily`.";
    static final String PROTECTED = "Whether the backups are protected from pruning and removal.";
    static final String NOTES = "The note on each backup, with variables such as `{{guestname}}`.";
    static final String RECIPIENTS = "The addresses or users who get a report by mail.";
    static final String MAIL = "When the report is mailed.";

    static final Section<BackupJob> SECTION = Section.of(BackupJob.class, "backup job", "cluster/backup");

    private static final List<String> KEPT_KINDS =
            List.of("keep-all", "keep-last", "keep-hourly", "keep-daily", "keep-weekly", "keep-monthly", "keep-yearly");

    record Performance(
            @Doc("The I/O workers for each virtual machine.") @Range(min = 1, max = 256)
            Optional<Integer> maxWorkers,

            @Doc("The most directory entries that a container's backup holds in memory.") @Range(min = 1)
            Optional<Integer> pbsEntriesMax) {}

    record Fleecing(
            @Doc("Whether the cache is used.") @Param(bare = true)
            Optional<Boolean> enabled,

            @Doc("The storage for the cache, best a fast local one.")
            Optional<String> storage)
            implements Checked {

        @Override
        public void check(Problems problems) {
            if (enabled.orElse(false) && storage.isEmpty()) {
                problems.add("storage", "is required while fleecing is enabled; set it");
            }
        }
    }

    @Override
    public void check(Problems problems) {
        problems.exactlyOne("vmids", "pool", "all");
        problems.atMostOne("pruneBackups", "maxfiles");
        if (!excludes.isEmpty() && !all) {
            problems.add("excludes", "applies to a job for every guest; set all to true", "all");
        }
        if (!starttime.orElse("").isEmpty()) {
            problems.add("starttime", "cannot be combined with schedule; put the time there, as in \"sat 02:30\"");
        }
        pruneBackups.keySet().stream()
                .filter(key -> !KEPT_KINDS.contains(key))
                .forEach(key -> problems.addNow(
                        PropertyPath.ROOT.at("pruneBackups").at(key),
                        "is not a known key; choose from " + String.join(", ", KEPT_KINDS)));
    }
}
