package dev.purlin.simulator.ha;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.guest.Guests;

/** {@code /cluster/ha/resources}. */
final class HaResourceRoutes {
    private static final String ALL = "/cluster/ha/resources";
    private static final String ONE = ALL + "/{sid}";
    private static final String ID = "sid!:~(vm|ct):\\d{1,9}~";
    private static final Schema KEYS = Schema.of("""
            state:started|stopped|enabled|disabled|ignored group:pve-configid max_restart:int(0..)
            max_relocate:int(0..) comment:string(..4096)""");

    private final HaConfig config;
    private final Guests guests;

    HaResourceRoutes(Cluster cluster) {
        config = cluster.part(HaConfig.class);
        guests = cluster.part(Guests.class);
    }

    void register(Routes routes) {
        SectionRoutes resources = new SectionRoutes(config.resources, ID)
                .keys(config.hasRules() ? KEYS.and("failback:bool") : KEYS)
                .createTakes("type:ct|vm")
                .duplicate("resource ID '%s' already defined")
                .locked(HaConfig.LOCK, "%s resource failed")
                .onCreate((call, sid, resource) -> resource.put("type", sid.substring(0, 2)))
                .onDelete((call, sid, resource) -> {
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
        HaConfig.reading(routes.get(ONE)).takes(ID).returns(resources::read);
        HaConfig.writing(routes.post(ALL)).takes(resources.createSchema()).does(call -> {
            checkNew(call);
            resources.create(call);
        });
        HaConfig.writing(routes.put(ONE)).takes(resources.updateSchema()).does(call -> {
            call.find("group").ifPresent(this::checkGroup);
            resources.update(call);
        });
        HaConfig.writing(routes.delete(ONE))
                .takes(config.hasRules() ? ID + " purge:bool" : ID)
                .does(call -> {
                    String sid = call.text("sid");
                    ApiError.failIf(!config.resources.has(sid), "cannot delete service '" + sid + "', not HA managed!");
                    resources.delete(call);
                });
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
