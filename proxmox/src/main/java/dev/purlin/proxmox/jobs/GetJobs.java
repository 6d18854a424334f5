package dev.purlin.proxmox.jobs;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Named;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Map;

@Doc("Lists the backup jobs.")
record GetJobs() {

    record Result(
            @Doc("Always `backup_jobs`.") String id,
            @Doc("The jobs, sorted by ID.") List<Job> jobs) {}

    record Job(
            @Doc("The job's ID.") String id,
            @Doc(BackupJob.SCHEDULE) String schedule,
            @Doc(BackupJob.STORAGE) String storage,
            @Doc(BackupJob.ENABLED) @Param(absent = "1") boolean enabled,
            @Doc(BackupJob.NODE) String node,
            @Doc(BackupJob.GUESTS) @Param("vmid") List<String> vmids,
            @Doc(BackupJob.POOL) String pool,
            @Doc(BackupJob.ALL) boolean all,
            @Doc(BackupJob.EXCLUDES) @Param("exclude") List<String> excludes,
            @Doc(BackupJob.MODE) String mode,
            @Doc(BackupJob.COMPRESS) String compress,
            @Doc(BackupJob.RETENTION) Map<String, String> pruneBackups,
            @Doc(BackupJob.PROTECTED) @Named("protected") boolean protect,

            @Doc(BackupJob.NOTES) @Param(via = NotesTemplate.class)
            String notesTemplate,

            @Doc(BackupJob.RECIPIENTS) @Param("mailto") List<String> mailtos,
            @Doc(BackupJob.MAIL) String mailnotification) {}

    static Result find(Proxmox proxmox) {
        return new Result("backup_jobs", BackupJob.SECTION.all(proxmox, Job.class));
    }
}
