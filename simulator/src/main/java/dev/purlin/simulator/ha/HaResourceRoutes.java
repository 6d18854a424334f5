package dev.purlin.simulator.ha;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Guests;
import java.util.List;

/** {@code /cluster/ha/resources}. */
final class HaResourceRoutes {
    private static final String ALL = "/cluster/ha/resources";
    private static final String ONE = ALL + "/{sid}";
    private static final String ID = "sid!:~((vm|ct):)?\\d{1,9}~";
    private static final Schema KEYS = Schema.of("""
            state:started|stopped|enabled|disabled|ignored group:pve-configid max_restart:int(0..)
            max_relocate:int(0..) comment:string(..4096)""");

    private final HaConfig config;
    private final Guests guests;
    private final HaManager manager;
    private final Placement placement;

    HaResourceRoutes(Cluster cluster) {
        config = cluster.part(HaConfig.class);
        guests = cluster.part(Guests.class);
        manager = cluster.part(HaManager.class);
        placement = new Placement(cluster);
    }

    void register(Routes routes) {
        SectionRoutes resources = new SectionRoutes(config.resources, ID)
                .keys(config.hasRules() ? KEYS.and("failback:bool") : KEYS)
                .createTakes("type:ct|vm")
                .duplicate("resource ID '%s' already defined")
                .locked(HaConfig.LOCK, "")
                .onCreate((call, sid, resource) -> resource.put("type", sid.substring(0, 2)))
                .onDelete((call, sid, resource) -> {
                    manager.forget(sid);
                    if (call.flag("purge", true)) {
                        config.dropFromRules(sid);
                    }
                })
                .onRead((call, sid, resource) -> {
                    if (config.groupsMigrated()) {
                        resource.remove("group");
                    }
                });
        HaConfig.reading(routes.get(ALL)).takes("type:ct|vm").returns(resources::list);
        HaConfig.reading(routes.get(ONE)).takes(ID).returns(call -> resources.read(withFullId(call)));
        HaConfig.writing(routes.post(ALL)).takes(resources.createSchema()).does(call -> {
            checkNew(withFullId(call));
            ApiError.prefixed("create resource failed", () -> resources.create(call));
        });
        HaConfig.writing(routes.put(ONE)).takes(resources.updateSchema()).does(call -> {
            withFullId(call).find("group").ifPresent(this::checkGroup);
            if (!call.text("state").equals("disabled")) {
                checkHealthy(call.text("sid"));
            }
            ApiError.prefixed("update resources config failed", () -> resources.update(call));
        });
        HaConfig.writing(routes.delete(ONE))
                .takes(config.hasRules() ? ID + " purge:bool" : ID)
                .does(call -> {
                    String sid = withFullId(call).text("sid");
                    ApiError.failIf(!config.resources.has(sid), "cannot delete service '" + sid + "', not HA managed!");
                    ApiError.prefixed("delete resource failed", () -> resources.delete(call));
                });
        for (String motion : List.of("migrate", "relocate")) {
            HaConfig.writing(routes.post(ONE + "/" + motion))
                    .takes(ID + " node!:pve-node")
                    .returns(call -> move(withFullId(call), motion.equals("relocate")));
        }
    }

    /** A bare number stands for the guest that has it. */
    private Call withFullId(Call call) {
        String sid = call.text("sid");
        if (!sid.contains(":")) {
            call.replace(
                    "sid",
                    HaConfig.sid(ApiError.found(
                            guests.find(Integer.parseInt(sid)).orElse(null),
                            "unable to detect SID from VMID - VM/CT " + sid + " does not exist")));
        }
        return call;
    }

    private ObjectNode move(Call call, boolean relocate) {
        String sid = call.text("sid");
        String node = call.text("node");
        Guest guest = ApiError.found(
                config.guest(sid).filter(manager::manages).orElse(null), "resource '" + sid + "' is not HA managed");
        checkHealthy(sid);
        manager.move(guest, node, relocate);
        List<String> along =
                placement.companions(guest).stream().map(HaConfig::sid).toList();
        List<ObjectNode> blocking = placement.blockers(guest, node).stream()
                .map(other -> Json.object("sid", HaConfig.sid(other), "cause", "resource-affinity"))
                .toList();
        return Json.object(
                "sid",
                sid,
                "requested-node",
                node,
                "comigrated-resources",
                along.isEmpty() ? null : along,
                "blocking-resources",
                blocking.isEmpty() ? null : blocking);
    }

    private void checkHealthy(String sid) {
        ApiError.failIf(
                config.guest(sid).filter(manager::isInError).isPresent(),
                "service '" + sid + "' in error state, must be disabled and fixed first");
    }

    /** A create does not ask whether the group exists, nor whether the guest is of the type named. */
    private void checkNew(Call call) {
        String sid = call.text("sid");
        ApiError.failIf(!sid.startsWith(call.text("type")), "types does not match");
        if (call.has("group")) {
            config.refuseIfMigrated("invalid parameter 'group'");
        }
        ApiError.failIf(
                guests.find(Integer.parseInt(sid.substring(3))).isEmpty(),
                "resource '" + sid + "' does not exist in cluster");
    }

    private void checkGroup(String group) {
        config.refuseIfMigrated("invalid parameter 'group'");
        ApiError.failIf(!config.groups().has(group), "HA group '" + group + "' does not exist");
    }
}
