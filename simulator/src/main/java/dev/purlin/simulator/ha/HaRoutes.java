package dev.purlin.simulator.ha;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Ties;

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
        ties.managedByHa(guest -> config.resources.has(sid(guest))
                && !config.resources.get(sid(guest)).path("state").asText().equals("ignored"));
        ties.onPurge(guest -> {
            config.resources.all().remove(sid(guest));
            config.dropFromRules(sid(guest));
        });
    }

    private static String sid(Guest guest) {
        return (guest.type().equals("qemu") ? "vm:" : "ct:") + guest.vmid();
    }
}
