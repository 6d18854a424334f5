package dev.purlin.consul.catalog;

import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.shape.Records;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("Lists the instances of a service.")
record GetService(
        @Doc("The service's name.") String name,
        @Doc(Lookups.TAG) Optional<String> tag,
        @Doc(Lookups.FILTER) Optional<String> filter,
        @Doc(Scope.DATACENTER) Optional<String> datacenter,
        @Doc(QueryOptions.DOC) List<QueryOptions.Namespaced> queryOptions) {
    record Result(
            @Doc(Lookups.ID) String id,
            @Doc(Lookups.DATACENTER) Optional<String> datacenter,
            @Doc("The instances.") List<Instance> services) {}

    record Instance(
            @Doc("The instance's ID.") @Wire("ServiceID") String id,
            @Doc("The service's name.") @Wire("ServiceName") String name,

            @Doc("The instance's address, or else its node's.") @Wire("ServiceAddress")
            String address,

            @Doc("The instance's port.") @Wire("ServicePort")
            String port,

            @Doc("The instance's tags, sorted.") @Wire("ServiceTags")
            List<String> tags,

            @Doc("The instance's metadata.") @Wire("ServiceMeta")
            Map<String, String> meta,

            @Doc("`true` if others may change the tags.") @Wire("ServiceEnableTagOverride")
            String enableTagOverride,

            @Doc("The Raft index at which it was registered.")
            String createIndex,

            @Doc("The Raft index of its last change.") String modifyIndex,
            @Doc("The node's ID.") @Wire("ID") String nodeId,
            @Doc("The node's name.") @Wire("Node") String nodeName,
            @Doc("The node's address.") @Wire("Address") String nodeAddress,
            @Doc("The node's metadata.") Map<String, String> nodeMeta,

            @Doc("The node's addresses by their use, such as `lan` and `wan`.")
            Map<String, String> taggedAddresses) {}

    static Result find(Consul consul, GetService query) {
        Consul scoped = QueryOptions.scope(consul.in(query), query.queryOptions());
        Endpoint endpoint = scoped.at("catalog/service", query.name())
                .query("tag", query.tag())
                .query("filter", query.filter());
        List<Instance> instances = QueryOptions.list(endpoint, query.queryOptions())
                .valueStream()
                .map(json -> Codec.decode(json, Instance.class))
                .map(one -> one.address().isEmpty() ? Records.with(one, "address", one.nodeAddress()) : one)
                .map(one ->
                        Records.with(one, "tags", one.tags().stream().sorted().toList()))
                .toList();
        return new Result(
                Lookups.id("catalog-service", scoped, query.name(), query.tag()),
                Optional.of(scoped.datacenter()),
                instances);
    }
}
