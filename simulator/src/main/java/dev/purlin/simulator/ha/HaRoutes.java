package dev.purlin.simulator.ha;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Ties;
import java.util.stream.Stream;

/** Everything under {@code /cluster/ha}. */
public final class HaRoutes {
    private HaRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        HaConfig config = cluster.part(HaConfig.class);
        new HaGroupRoutes(config).register(routes);
        new HaResourceRoutes(cluster).register(routes);
        if (config.hasRules()) {
            new HaRuleRoutes(config).register(routes);
        }
        Ties ties = cluster.part(Ties.class);
        HaManager manager = cluster.part(HaManager.class);
        ties.managedBy(manager);
        HaConfig.reading(routes.get("/cluster/ha/status/current")).returns(call -> status(config, manager));
        ties.onPurge(guest -> {
            String sid = HaConfig.sid(guest);
            config.resources.all().remove(sid);
            config.dropFromRules(sid);
            manager.forget(sid);
        });
    }

    /** The quorum and the resources. The rows of the manager's own services are left out. */
    private static Stream<ObjectNode> status(HaConfig config, HaManager manager) {
        ObjectNode quorum = Json.object(
                "id", "quorum", "type", "quorum", "node", Cluster.NODES.get(0), "status", "OK", "quorate", 1);
        Stream<ObjectNode> services = config.resources.all().keySet().stream()
                .flatMap(sid -> config.guest(sid).stream())
                .map(guest -> service(config, manager, guest));
        return Stream.concat(Stream.of(quorum), services);
    }

    private static ObjectNode service(HaConfig config, HaManager manager, Guest guest) {
        String sid = HaConfig.sid(guest);
        String requested = manager.requested(guest);
        String state = manager.state(guest).orElse(manager.manages(guest) ? "queued" : "ignored");
        String shown = switch (state + " " + requested) {
            case "stopped started" -> "starting";
            case "stopped disabled" -> "disabled";
            case "started stopped", "started disabled" -> "stopping";
            default -> state;
        };
        ObjectNode resource = config.resources.get(sid);
        return Json.object("id", "service:" + sid, "type", "service", "sid", sid, "node", guest.node())
                .put("state", shown)
                .put("status", sid + " (" + guest.node() + ", " + shown + ")")
                .put("request_state", requested)
                .put("failback", resource.path("failback").asInt(1))
                .put("max_restart", resource.path("max_restart").asInt(1))
                .put("max_relocate", resource.path("max_relocate").asInt(1))
                .setAll(Json.object("crm_state", manager.state(guest).orElse(null)));
    }
}
