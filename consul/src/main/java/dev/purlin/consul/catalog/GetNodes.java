package dev.purlin.consul.catalog;

import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.shape.Records;
import java.util.List;

@Doc("Lists the nodes of a datacenter.")
record GetNodes(@Doc(QueryOptions.DOC) List<QueryOptions> queryOptions) {
    record Result(
            @Doc(Lookups.ID) String id,
            @Doc(Lookups.DATACENTER) String datacenter,

            @Doc("The nodes' IDs; the name stands in for a node that has none.")
            List<String> nodeIds,

            @Doc("The nodes' names.") List<String> nodeNames,
            @Doc("The nodes.") List<FoundNode> nodes) {}

    static Result find(Consul consul, GetNodes query) {
        Consul scoped = QueryOptions.scope(consul, query.queryOptions());
        List<FoundNode> nodes = QueryOptions.list(scoped.at("catalog/nodes"), query.queryOptions())
                .valueStream()
                .map(json -> Codec.decode(json, FoundNode.class))
                .map(node -> node.id().isEmpty() ? Records.with(node, "id", node.name()) : node)
                .toList();
        return new Result(
                "catalog-nodes-" + scoped.datacenter(),
                scoped.datacenter(),
                nodes.stream().map(FoundNode::id).toList(),
                nodes.stream().map(FoundNode::name).toList(),
                nodes);
    }
}
