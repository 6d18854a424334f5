package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.annotation.Doc;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

@Doc("Lists the services of a datacenter, with their tags.")
record GetServices(@Doc(QueryOptions.DOC) List<QueryOptions.Namespaced> queryOptions) {
    record Result(
            @Doc(Lookups.ID) String id,
            @Doc(Lookups.DATACENTER) String datacenter,
            @Doc("The services' names, sorted.") List<String> names,

            @Doc("For each service its tags, sorted and joined with spaces.")
            Map<String, String> services,

            @Doc("For each tag its services, sorted and joined with spaces.")
            Map<String, String> tags) {}

    static Result find(Consul consul, GetServices query) {
        Consul scoped = QueryOptions.scope(consul, query.queryOptions());
        JsonNode found = QueryOptions.list(scoped.at("catalog/services"), query.queryOptions());
        List<String> names =
                found.propertyStream().map(Map.Entry::getKey).sorted().toList();
        var services = new TreeMap<String, String>();
        var tags = new TreeMap<String, String>();
        for (String name : names) {
            List<String> own = found.path(name)
                    .valueStream()
                    .map(JsonNode::asText)
                    .distinct()
                    .sorted()
                    .toList();
            services.put(name, String.join(" ", own));
            own.forEach(tag -> tags.merge(tag, name, (earlier, next) -> earlier + " " + next));
        }
        return new Result("catalog-services-" + scoped.datacenter(), scoped.datacenter(), names, services, tags);
    }
}
