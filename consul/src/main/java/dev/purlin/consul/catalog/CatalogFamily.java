package dev.purlin.consul.catalog;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.provider.Registry;
import java.util.List;

/** The catalog resources and functions. */
public final class CatalogFamily {
    private CatalogFamily() {}

    public static void register(Registry<Consul> registry) {
        registry.resource("consul:index/node:Node", Node.class, Nodes::new);
        registry.resource("consul:index/service:Service", Service.class, Services::new);
        registry.resource("consul:index/catalogEntry:CatalogEntry", CatalogEntry.class, CatalogEntries::new);
        registry.resource("consul:index/agentService:AgentService", AgentService.class, AgentServices::new);
        // The longer names are the older ones.
        for (String get : List.of("get", "getCatalog")) {
            registry.function(token(get + "Nodes"), GetNodes.class, GetNodes.Result.class, GetNodes::find);
            registry.function(token(get + "Service"), GetService.class, GetService.Result.class, GetService::find);
            registry.function(token(get + "Services"), GetServices.class, GetServices.Result.class, GetServices::find);
        }
        registry.function(
                token("getServiceHealth"),
                GetServiceHealth.class,
                GetServiceHealth.Result.class,
                GetServiceHealth::find);
        registry.function(
                token("getDatacenters"),
                GetDatacenters.class,
                GetDatacenters.Result.class,
                (consul, none) -> GetDatacenters.find(consul));
    }

    private static String token(String function) {
        return "consul:index/" + function + ":" + function;
    }
}
