package dev.purlin.simulator.jobs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.guest.Ties;
import dev.purlin.simulator.storage.Storages;
import java.util.Map;
import java.util.function.Supplier;

/** {@code /cluster/replication}. */
final class ReplicationRoutes {
    private static final String ALL = "/cluster/replication";
    private static final String ONE = ALL + "/{id}";
    private static final String ID = "id!:~[1-9]\\d{2,8}-\\d{1,9}~";
    private static final String MARK = "remove_job";
    private static final Schema KEYS = Schema.of("""
            target!^:pve-node source:pve-node disable:bool comment:string(..4096) rate:num(1..) schedule:event(..128)
            remove_job:local|full""", Map.of("event", CalendarEvent.TYPE));

    private final Sections jobs = new Sections("no such replication job '%s'").escaping("comment");
    private final Cluster cluster;

    ReplicationRoutes(Cluster cluster) {
        this.cluster = cluster;
    }

    void register(Routes routes) {
        SectionRoutes sections = new SectionRoutes(jobs, ID)
                .type("local", KEYS)
                .duplicate("replication job '%s' already exists")
                .locked("file-replication_cfg", "")
                .missingAtUpdate("no such job '%s'")
                .onCreate(this::created)
                .onUpdate((call, id, job) -> numberRate(job));
        routes.get(ALL)
                .anyUser()
                .returns(call -> look(() -> sections.list(call).stream()
                        .filter(job -> call.can("/vms/" + job.path("guest").asText(), "VM.Audit"))
                        .map(job -> job.without("digest"))
                        .toList()));
        allowed(routes.get(ONE), "VM.Audit").takes(ID).returns(call -> look(() -> sections.read(call)));
        allowed(routes.post(ALL), "VM.Replicate").takes(sections.createSchema()).does(sections::create);
        allowed(routes.put(ONE), "VM.Replicate").takes(sections.updateSchema()).does(sections::update);
        allowed(routes.delete(ONE), "VM.Replicate")
                .takes(ID + " keep:bool force:bool")
                .does(this::delete);
        Ties ties = cluster.part(Ties.class);
        ties.beforeDestroy(guest -> jobs.all()
                .keySet()
                .forEach(id -> ApiError.failIf(
                        id.startsWith(guest.vmid() + "-"),
                        "There is a replication job '" + id + "' for guest '" + guest.vmid()
                                + "' - Please remove that first.")));
        ties.onPurge(guest -> jobs.all().keySet().removeIf(id -> id.startsWith(guest.vmid() + "-")));
    }

    private static Route allowed(Route route, String privilege) {
        return route.allows(call -> call.need("/vms/" + call.text("id").replaceFirst("-.*", ""), privilege));
    }

    /** The scheduler gets its turn after each read, so a job that is marked for removal is seen once more. */
    private Object look(Supplier<Object> read) {
        jobs.all().values().forEach(this::followGuest);
        Object view = read.get();
        jobs.all()
                .values()
                .removeIf(job ->
                        job.has(MARK) && cluster.online(job.path("source").asText()));
        return view;
    }

    /** A guest that moves to its job's target turns the job round. */
    private void followGuest(ObjectNode job) {
        cluster.part(Guests.class).find(job.path("guest").asInt()).ifPresent(guest -> {
            if (job.path("target").asText().equals(guest.node())) {
                job.set("target", job.get("source"));
            }
            job.put("source", guest.node());
        });
    }

    private void created(Call call, String id, ObjectNode job) {
        String[] numbers = id.split("-", 2);
        int vmid = Integer.parseInt(numbers[0]);
        String target = call.text("target");
        String source = cluster.part(Guests.class)
                .find(vmid)
                .orElseThrow(() -> ApiError.failure("Guest '" + vmid + "' does not exist."))
                .node();
        ApiError.failIf(!Cluster.NODES.contains(target), "Target '" + target + "' does not exist.");
        ApiError.failIf(
                !call.find("source").orElse(source).equals(source),
                "Source '%s' does not match current node of guest '%d' (%s)"
                        .formatted(call.text("source"), vmid, source));
        ApiError.failIf(target.equals(source), "Source and target must not be identical");
        checkVolumes(vmid);
        ApiError.failIf(
                jobs.all().values().stream()
                        .anyMatch(other -> other.path("guest").asInt() == vmid
                                && other.path("target").asText().equals(target)),
                "replication job for guest '" + vmid + "' to target 'local/" + target + "' already exists");
        job.put("guest", vmid).put("jobnum", Integer.parseInt(numbers[1])).put("source", source);
        numberRate(job);
    }

    private static void numberRate(ObjectNode job) {
        if (job.has("rate")) {
            job.set("rate", Json.number(job.get("rate").asText()));
        }
    }

    private void checkVolumes(int vmid) {
        Storages storages = cluster.part(Storages.class);
        ApiError.failIf(
                storages.volumes().stream()
                        .noneMatch(volume -> volume.owner() == vmid
                                && storages.type(volume.storage()).equals("zfspool")),
                "No replicatable volumes found");
    }

    private void delete(Call call) {
        String id = call.text("id");
        if (call.flag("force") && call.flag("keep")) {
            throw ApiError.parameter("keep", "conflicts with parameter 'force'");
        } else if (call.flag("force")) {
            jobs.all().remove(id);
        } else {
            ApiError.failIf(!jobs.has(id), "no such job '" + id + "'");
            jobs.get(id).put(MARK, call.flag("keep") ? "local" : "full");
        }
    }
}
