package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Single;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.request.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("Lists the instances of a service with their nodes and health checks.")
record GetServiceHealth(
        @Doc("The service's name.") String name,
        @Doc(Lookups.TAG) Optional<String> tag,
        @Doc(Lookups.FILTER) Optional<String> filter,
        @Doc(Lookups.NEAR) Optional<String> near,
        @Doc(Lookups.NODE_META) Map<String, String> nodeMeta,

        @Doc("Only instances whose checks all pass.") @Default("true")
        boolean passing,

        @Doc("With `passing`, how long to wait for a healthy instance before failing.") @As(GoDuration.class)
        Optional<String> waitFor,

        @Doc(Scope.DATACENTER) Optional<String> datacenter) {
    record Result(
            @Doc(Lookups.ID) String id,
            @Doc(Lookups.DATACENTER) Optional<String> datacenter,
            @Doc("The instances.") List<Entry> results) {}

    record Entry(
            @Doc("The node, as a list of one.") @Single @Present @Wire("Node")
            Optional<Host> nodes,

            @Doc("The instance, as a list of one.") @Single @Present @Wire("Service")
            Optional<Instance> services,

            @Doc("The checks of the node and of the instance.")
            List<HealthCheck> checks) {}

    record Host(
            @Inline FoundNode node,
            @Doc("The node's datacenter.") String datacenter) {}

    record Instance(
            @Doc("The instance's ID.") @Wire("ID") String id,
            @Doc("The service's name.") @Wire("Service") String name,

            @Doc("The instance's address; empty where it is the node's.")
            String address,

            @Doc("The instance's port.") int port,
            @Doc("The instance's tags.") List<String> tags,
            @Doc("The instance's metadata.") Map<String, String> meta) {}

    record HealthCheck(
            @Doc("The check's ID.") @Wire("CheckID") String id,
            @Doc("The check's name.") String name,
            @Doc("The node's name.") String node,
            @Doc("The check's state.") String status,
            @Doc("A note for people.") String notes,
            @Doc("What the last run reported.") String output,

            @Doc("The instance's ID; empty for a check of the node.") @Wire("ServiceID")
            String serviceId,

            @Doc("The service's name; empty for a check of the node.")
            String serviceName,

            @Doc("The instance's tags.") List<String> serviceTags) {}

    static Result find(Consul consul, GetServiceHealth query) {
        Consul scoped = consul.in(query);
        Endpoint endpoint = Lookups.onNodes(scoped.at("health/service", query.name()), query.near(), query.nodeMeta())
                .query("tag", query.tag())
                .query("filter", query.filter())
                .query("passing", query.passing());
        Optional<String> wait = query.waitFor().filter(time -> query.passing() && !time.isEmpty());
        JsonNode found = new Wait(
                        wait.map(GoDuration::parse).orElse(Duration.ZERO),
                        "waiting for a healthy instance of " + query.name())
                .poll(() -> Lookups.list(endpoint), instances -> !instances.isEmpty());
        if (found.isEmpty() && wait.isPresent()) {
            throw new ProviderException("service " + query.name() + " has no healthy instance after " + wait.get()
                    + "; look at its checks, or raise waitFor");
        }
        return new Result(
                Lookups.id("service-health", scoped, query.name(), query.tag()),
                Optional.of(scoped.datacenter()),
                found.valueStream().map(json -> Codec.decode(json, Entry.class)).toList());
    }
}
