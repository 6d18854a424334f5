package dev.purlin.simulator.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.access.Pools;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Ties;
import dev.purlin.simulator.storage.Retention;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code /cluster/backup}. */
final class BackupRoutes {
    private static final String ALL = "/cluster/backup";
    private static final String ONE = ALL + "/{id}";
    private static final String ID = "id!:~\\S+~(..50)";
    private static final String RETENTION = "prune-backups";
    private static final Schema FLEECING = Schema.of("enabled*:bool storage:pve-storage-id");
    private static final Schema PERFORMANCE = Schema.of("max-workers:int(1..256) pbs-entries-max:int(1..)");
    private static final Schema KEYS = Schema.of(
            """
            schedule:event(..128) enabled:bool repeat-missed:bool comment:string(..512) vmid:pve-vmid-list all:bool
            exclude:pve-vmid-list pool node:pve-node storage:pve-storage-id stdexcludes:bool exclude-path:[string]
            compress:0|1|gzip|lzo|zstd pigz:int zstd:int quiet:bool mode:snapshot|suspend|stop mailto:email-or-username-list
            mailnotification:always|failure notification-mode:auto|legacy-sendmail|notification-system tmpdir dumpdir
            script stop:bool bwlimit:int(0..) ionice:int(0..8) lockwait:int(0..) stopwait:int(0..) remove:bool
            performance:performance fleecing:fleecing prune-backups:retention notes-template:string(..1024)>storage
            protected:bool>storage pbs-change-detection-mode:legacy|data|metadata
            starttime:~\\d{1,2}:\\d{1,2}~ dow:day-list>starttime""",
            Map.of(
                    "event",
                    CalendarEvent.TYPE,
                    "day",
                    Type.format(text -> text.matches("mon|tue|wed|thu|fri|sat|sun"), "invalid day '%s'"),
                    "performance",
                    Type.properties(PERFORMANCE),
                    "fleecing",
                    Type.parsedBy(BackupRoutes::fleecing),
                    "retention",
                    Type.parsedBy(Retention::parse)));

    private final Sections jobs = new Sections(id -> ApiError.parameter("id", "No such job '" + id + "'"))
            .escaping("comment")
            .limiting("comment", 512)
            .limiting("notes-template", 1024);
    private final Cluster cluster;
    private final Pools pools;

    BackupRoutes(Cluster cluster) {
        this.cluster = cluster;
        pools = cluster.part(Pools.class);
        cluster.part(Ties.class).onPurge(this::forget);
    }

    /** A job that named this guest alone goes with it. */
    private void forget(Guest guest) {
        String vmid = Integer.toString(guest.vmid());
        jobs.all().values().removeIf(job -> job.path("vmid").asText().equals(vmid));
        for (String id : List.copyOf(jobs.all().keySet())) {
            ObjectNode job = jobs.get(id);
            for (String key : List.of("vmid", "exclude")) {
                job.put(
                        key,
                        Json.list(job.path(key)).stream()
                                .filter(other -> !other.equals(vmid))
                                .collect(Collectors.joining(",")));
            }
            jobs.put(id, job);
        }
    }

    void register(Routes routes) {
        routes.get(ALL)
                .needs("/", "Sys.Audit")
                .returns(call -> jobs.all().keySet().stream().map(this::listed));
        routes.get(ONE).needs("/", "Sys.Audit").takes(ID).returns(call -> view(call.text("id")));
        routes.post(ALL)
                .needs("/", "Sys.Modify")
                .takes(KEYS.and("id:pve-configid"))
                .does(this::create);
        routes.put(ONE)
                .needs("/", "Sys.Modify")
                .takes(KEYS.and(ID + " delete:pve-configid-list"))
                .does(this::update);
        routes.delete(ONE)
                .needs("/", "Sys.Modify")
                .takes(ID)
                .does(call -> locked(() -> {
                    jobs.get(call.text("id"));
                    jobs.all().remove(call.text("id"));
                }));
    }

    private ObjectNode view(String id) {
        return jobs.get(id).deepCopy().put("id", id);
    }

    private ObjectNode listed(String id) {
        ObjectNode job = view(id);
        CalendarEvent.parse(job.path("schedule").asText())
                .next(cluster.now())
                .ifPresent(time -> job.put("next-run", time));
        return job;
    }

    private void create(Call call) {
        ObjectNode job = sent(call, call.find("storage").orElse("local"));
        ApiError.refuseIf(!job.has("schedule"), "schedule", "neither 'starttime' nor 'schedule' were set");
        String id = call.find("id").orElseGet(() -> UUID.randomUUID().toString());
        locked(() -> {
            ApiError.failIf(jobs.has(id), "Job '" + id + "' already exists");
            verify(job);
            needGuests(job);
            Sections.refuseLineFeeds(job);
            jobs.put(id, job.put("type", "vzdump").put("enabled", call.number("enabled", 1)));
        });
    }

    /** A newly sent way of choosing guests clears the others. */
    private void update(Call call) {
        String id = call.text("id");
        ObjectNode changes =
                sent(call, call.find("storage").orElse(call.list("delete").contains("storage") ? "local" : ""));
        locked(() -> {
            ApiError.failIf(changes.isEmpty() && call.list("delete").isEmpty(), "no options specified");
            verify(changes);
            Sections.refuseLineFeeds(changes);
            ApiError.failIf(!jobs.has(id), "no such vzdump job");
            ObjectNode job = jobs.get(id).deepCopy();
            ApiError.failIf(
                    job.has("dumpdir") && !call.caller().isRoot(),
                    "only root@pam may edit jobs with a 'dumpdir' option.");
            call.need("/storage/" + job.path("storage").asText("local"), "Datastore.Allocate");
            for (String key : call.list("delete")) {
                ApiError.refuseIf(
                        !KEYS.has(key) || key.matches("schedule|enabled|starttime|dow"),
                        "delete",
                        "unknown option '" + key + "'");
                job.remove(key);
            }
            job.setAll(changes);
            if (job.has("exclude") && !job.has("pool")) {
                job.put("all", 1);
            }
            if (changes.has("vmid")) {
                job.remove(List.of("all", "exclude", "pool"));
            } else if (isSet(changes, "all")) {
                job.remove(List.of("vmid", "pool"));
            } else if (isSet(job, "pool")) {
                job.remove(List.of("vmid", "all", "exclude"));
            }
            verify(job);
            needGuests(job);
            jobs.put(id, job);
        });
    }

    private void locked(Runnable write) {
        ApiError.flattened(() -> cluster.part(Locks.class).cluster("file-jobs_cfg", write));
    }

    /** The settings of a call that may make them, for a storage that may be empty, in the form in which they are read. */
    private ObjectNode sent(Call call, String storage) {
        for (String key : List.of("tmpdir", "dumpdir", "script")) {
            boolean touched = call.has(key) || call.list("delete").contains(key);
            ApiError.refuseIf(touched && !call.caller().isRoot(), key, "Only root may set this option.");
        }
        ObjectNode job = call.options("id", "starttime", "dow");
        call.find("fleecing").ifPresent(text -> job.set("fleecing", fleecing(text)));
        call.find("performance").ifPresent(text -> job.set("performance", PropertyString.shown(PERFORMANCE, text)));
        call.find(RETENTION).ifPresent(text -> job.set(RETENTION, Retention.parse(text)));
        if (job.path("fleecing").has("storage")) {
            call.need("/storage/" + job.at("/fleecing/storage").asText(), "Datastore.AllocateSpace");
        }
        if (!storage.isEmpty()) {
            call.need("/storage/" + storage, "Datastore.Allocate");
        }
        if (isSet(job, "pool")) {
            pools.check(call.text("pool"));
            call.need("/pool/{pool}", "VM.Backup");
        }
        call.find("starttime").ifPresent(time -> {
            ApiError.refuseIf(job.has("schedule"), "starttime", "'starttime' and 'schedule' cannot both be set");
            String days = String.join(",", call.list("dow"));
            job.put("schedule", days.matches("|mon,tue,wed,thu,fri,sat,sun") ? time : days + " " + time);
        });
        return job;
    }

    private static ObjectNode fleecing(String text) {
        ObjectNode values = PropertyString.shown(FLEECING, text);
        ApiError.failIf(
                isSet(values, "enabled") && !values.has("storage"),
                "'storage' parameter is required when 'enabled' is set");
        return values;
    }

    private static void verify(ObjectNode job) {
        for (String other : List.of("all", "exclude", "pool")) {
            ApiError.refuseIf(isSet(job, "vmid") && isSet(job, other), other, "option conflicts with option 'vmid'");
        }
        NotesTemplate.check(job.path("notes-template").asText());
        if (job.has("exclude") && !isSet(job, "pool")) {
            job.put("all", 1);
        }
    }

    private static void needGuests(ObjectNode job) {
        ApiError.refuseIf(
                Stream.of("all", "stop", "pool", "vmid").noneMatch(key -> isSet(job, key)),
                "vmid",
                "property is missing");
    }

    private static boolean isSet(JsonNode job, String key) {
        return !job.path(key).asText().matches("0?");
    }
}
