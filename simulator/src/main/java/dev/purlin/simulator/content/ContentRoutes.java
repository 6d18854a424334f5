package dev.purlin.simulator.content;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Type;
import dev.purlin.simulator.storage.Definitions;
import dev.purlin.simulator.storage.Storages;
import java.util.Map;

/** What a node says about its storages, and the files on them. */
public final class ContentRoutes {
    static final String STORAGE = "/nodes/{node}/storage/{storage}";
    static final String PERMISSIONS = "/storage/{storage}";
    static final String[] READERS = {"Datastore.Audit", "Datastore.AllocateSpace"};
    static final Map<String, Type> FORMATS = Map.of("content", Definitions.CONTENT);

    private ContentRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        cluster.part(Statuses.class).register(routes);
        cluster.part(Contents.class).register(routes);
        new Allocations(cluster.part(Storages.class)).register(routes);
        cluster.part(Transfers.class).register(routes);
    }
}
