package dev.purlin.simulator.ha;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** {@code /cluster/ha/groups}, which version 9 refuses once its groups have become rules. */
final class HaGroupRoutes {
    private static final String ALL = "/cluster/ha/groups";
    private static final String ONE = ALL + "/{group}";
    private static final String ID = "group!:pve-configid";
    private static final Schema KEYS =
            HaConfig.schema("nodes!:pve-ha-node-list restricted:bool nofailback:bool comment:string(..4096)");

    private final HaConfig config;

    HaGroupRoutes(HaConfig config) {
        this.config = config;
    }

    void register(Routes routes) {
        SectionRoutes groups = new SectionRoutes(config.groups(), ID)
                .keys(KEYS)
                .createTakes("type:group|")
                .duplicate("ha group ID '%s' already defined")
                .locked(HaConfig.LOCK, "%s ha group failed")
                .onCreate(HaGroupRoutes::store)
                .onUpdate(HaGroupRoutes::store)
                .onDelete((call, id, group) -> refuseIfUsed(id));
        HaConfig.reading(routes.get(ALL)).returns(call -> {
            config.refuseIfMigrated("cannot index groups");
            return groups.list(call);
        });
        HaConfig.reading(routes.get(ONE)).takes(ID).returns(call -> {
            config.refuseIfMigrated("cannot read group");
            return groups.read(call);
        });
        HaConfig.writing(routes.post(ALL)).takes(groups.createSchema()).does(unlessMigrated("create", groups::create));
        HaConfig.writing(routes.put(ONE)).takes(groups.updateSchema()).does(unlessMigrated("update", groups::update));
        HaConfig.writing(routes.delete(ONE)).takes(ID).does(unlessMigrated("delete", call -> {
            if (config.groups().has(call.text("group"))) {
                groups.delete(call);
            }
        }));
    }

    private Consumer<Call> unlessMigrated(String verb, Consumer<Call> write) {
        return call -> {
            config.refuseIfMigrated("cannot " + verb + " group");
            write.accept(call);
        };
    }

    private static void store(Call call, String id, ObjectNode group) {
        // Perl keeps the nodes in a hash, so they do not come back in the order that they were sent in.
        String nodes = Json.list(group.path("nodes")).stream()
                .distinct()
                .sorted(Comparator.reverseOrder())
                .collect(Collectors.joining(","));
        group.put("type", "group").put("nodes", nodes);
    }

    private void refuseIfUsed(String group) {
        config.resources
                .all()
                .forEach((sid, resource) -> ApiError.failIf(
                        resource.path("group").asText().equals(group), "ha group is used by service '" + sid + "'"));
    }
}
