package dev.purlin.simulator.jobs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.access.Pools;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.SectionText;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Ties;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** {@code /cluster/backup}. */
final class BackupRoutes {
    private static final String ALL = "/cluster/backup";
    private static final String ONE = ALL + "/{id}";
    private static final String ID = "id!:~\\S+~(..50)";
    private static final String RETENTION = "prune-backups";
    private static final Map<String, Schema> PROPERTY_STRINGS = Map.of(
            "fleecing",
            Schema.of("enabled*:bool storage:pve-storage-id"),
            "performance",
            Schema.of("max-workers:int(1..256) pbs-entries-max:int(1..)"),
            RETENTION,
            Schema.of("""
                    keep-all:bool keep-last:int(0..) keep-hourly:int(0..) keep-daily:int(0..) keep-weekly:int(0..)
                    keep-monthly:int(0..) keep-yearly:int(0..)"""));
    private static final Schema KEYS = Schema.of(
            """
            schedule:event(..128) enabled:bool repeat-missed:bool comment:string(..512) vmid:pve-vmid-list all:bool
            exclude:pve-vmid-list pool node:pve-node storage:pve-storage-id stdexcludes:bool exclude-path:[string]
            compress:0|1|gzip|lzo|zstd pigz:int zstd:int quiet:bool mode:snapshot|suspend|stop mailto:recipient-list
            mailnotification:always|failure notification-mode:auto|legacy-sendmail|notification-system tmpdir dumpdir
            script stop:bool bwlimit:int(0..) ionice:int(0..8) lockwait:int(0..) stopwait:int(0..) remove:bool
            performance:performance fleecing:fleecing prune-backups:retention notes-template:string(..1024)>storage
            protected:bool>storage pbs-change-detection-mode:legacy|data|metadata""",
            Map.of(
                    "event", JobRoutes.SCHEDULE,
                    "recipient",
                            Type.format("email address or user name", text -> text.matches("[\\w+~.-]+(@[\\w.-]+)?")),
                    "performance", Type.properties(keysOf("performance")),
                    "fleecing", Type.properties(keysOf("fleecing")),
                    "retention", Type.properties(keysOf(RETENTION))));

    private final Sections jobs = new Sections(id -> ApiError.parameter("id", "No such job '" + id + "'"));
    private final Pools pools;

    BackupRoutes(Cluster cluster) {
        pools = cluster.part(Pools.class);
        cluster.part(Ties.class).onPurge(this::forget);
    }

    /** A job that named this guest alone goes with it. */
    private void forget(Guest guest) {
        String vmid = Integer.toString(guest.vmid());
        jobs.all().values().removeIf(job -> job.path("vmid").asText().equals(vmid));
        for (ObjectNode job : jobs.all().values()) {
            for (String key : List.of("vmid", "exclude")) {
                job.put(
                        key,
                        Json.list(job.path(key)).stream()
                                .filter(other -> !other.equals(vmid))
                                .collect(Collectors.joining(",")));
            }
            SectionText.store(job, "comment");
        }
    }

    private static Schema keysOf(String propertyString) {
        return Objects.requireNonNull(PROPERTY_STRINGS.get(propertyString));
    }

    void register(Routes routes) {
        SectionRoutes sections = new SectionRoutes(jobs, ID)
                .keys(KEYS)
                .updateTakes("delete:pve-configid-list")
                .duplicate("Job '%s' already exists")
                .locked("file-jobs_cfg", "")
                .onCreate(this::created)
                .onUpdate(this::updated)
                .onRead((call, id, job) -> job.remove("digest"));
        routes.get(ALL).needs("/", "Sys.Audit").returns(sections::list);
        routes.get(ONE).needs("/", "Sys.Audit").takes(ID).returns(sections::read);
        routes.post(ALL)
                .needs("/", "Sys.Modify")
                .takes(sections.createSchema().and("id!:pve-configid"))
                .does(sections::create);
        routes.put(ONE).needs("/", "Sys.Modify").takes(sections.updateSchema()).does(sections::update);
        routes.delete(ONE).needs("/", "Sys.Modify").takes(ID).does(sections::delete);
    }

    private void created(Call call, String id, ObjectNode job) {
        refuseIf(!job.has("schedule"), "schedule", "neither 'starttime' nor 'schedule' were set");
        job.put("type", "vzdump").put("enabled", job.path("enabled").asInt(1));
        store(call, job);
    }

    /** A newly sent way of choosing guests clears the others. */
    private void updated(Call call, String id, ObjectNode job) {
        ApiError.failIf(call.options().isEmpty() && !call.has("delete"), "no options specified");
        for (String key : call.list("delete")) {
            refuseIf(key.matches("schedule|enabled"), "delete", "unknown option '" + key + "'");
        }
        if (call.has("vmid")) {
            job.remove(List.of("all", "exclude", "pool"));
        } else if (call.flag("all") || (call.has("exclude") && !call.has("pool"))) {
            job.remove(List.of("vmid", "pool"));
        } else if (job.has("pool")) {
            job.remove(List.of("vmid", "all", "exclude"));
        }
        store(call, job);
    }

    private void store(Call call, ObjectNode job) {
        authorise(call, job);
        for (String other : List.of("all", "exclude", "pool")) {
            refuseIf(call.has("vmid") && !call.text(other).matches("0?"), other, "option conflicts with option 'vmid'");
        }
        if (job.has("exclude") && !job.has("pool")) {
            job.put("all", 1);
        }
        refuseIf(job.path("all").asInt() == 0 && !job.has("pool") && !job.has("vmid"), "vmid", "property is missing");
        PROPERTY_STRINGS.forEach((name, keys) ->
                call.find(name).ifPresent(text -> job.set(name, PropertyString.parse(keys, text))));
        refuseIf(
                job.at("/fleecing/enabled").asInt() == 1 && !job.get("fleecing").has("storage"),
                "fleecing",
                "invalid format - 'storage' parameter is required when 'enabled' is set");
        if (call.has(RETENTION)) {
            job.set(RETENTION, retention(job.withObjectProperty(RETENTION)));
        }
        SectionText.store(job, "comment");
    }

    private void authorise(Call call, ObjectNode job) {
        for (String key : List.of("tmpdir", "dumpdir", "script")) {
            boolean touched = call.has(key) || call.list("delete").contains(key);
            refuseIf(touched && !call.caller().isRoot(), key, "Only root may set this option.");
        }
        call.need("/storage/" + job.path("storage").asText("local"), "Datastore.Allocate");
        call.find("pool").ifPresent(pool -> {
            pools.check(pool);
            call.need("/pool/" + pool, "VM.Backup");
        });
    }

    /** Keeping none of each kind means keeping all. */
    private static ObjectNode retention(ObjectNode counts) {
        boolean all = counts.path("keep-all").asInt() == 1;
        counts.remove("keep-all");
        if (counts.valueStream().allMatch(count -> count.asInt() == 0)) {
            return Json.object("keep-all", 1);
        }
        refuseIf(all, RETENTION, "invalid format - keep-all cannot be set together with other options.");
        return counts;
    }

    private static void refuseIf(boolean condition, String parameter, String text) {
        if (condition) {
            throw ApiError.parameter(parameter, text);
        }
    }
}
